package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.plugins.database.common.Key;
import dev.samovar.plugins.database.common.Lookup;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Inserts, updates and deletes the rows of a table by key. The steps that use it differ only in their {@link Policy}. */
final class KeyedTable {
    private final Table table;
    private final Bulk bulk;
    private final List<Condition> conditions;
    private final List<Slot> inserted = new ArrayList<>();
    private final List<Slot> updated = new ArrayList<>();
    private final List<ValueComparator> comparators = new ArrayList<>();
    private final KeyGroups groups;
    private final Lookup lookup;

    enum Action {
        INSERT,
        UPDATE,
        DELETE,
        NOTHING
    }

    enum State {
        MISSING,
        DIFFERENT,
        IDENTICAL
    }

    @FunctionalInterface
    interface Policy {
        Action choose(int row, State state);
    }

    KeyedTable(
            Database database,
            Table table,
            List<Key> keys,
            List<Assignment> values,
            boolean inserts,
            Schema input,
            Conversions conversions) {
        this.table = table.require();
        this.bulk = database.dialect().bulk(database);
        this.conditions = Key.conditions(keys, table, input);
        for (Assignment value : values) {
            Slot slot = new Slot(table.readableColumn(value.column()), input.indexOf(value.field()));
            if (inserted.stream().anyMatch(other -> other.column().equals(slot.column()))) {
                throw SamovarException.invalid("lookup/value", "has the column '" + value.column() + "' twice");
            }
            inserted.add(slot);
            if (value.updates()) {
                updated.add(slot);
                comparators.add(conversions.comparator(slot.column().field(), input.field(slot.field())));
            }
        }
        this.groups = new KeyGroups(conditions, inserts ? inserted : List.of(), updated, database);
        this.lookup =
                Lookup.of(Search.of(table, updated.stream().map(Slot::column).toList(), conditions), bulk, conversions);
    }

    boolean canUndo() {
        return table.canUndo();
    }

    /** Without {@code looksUp}, every row counts as different from the table's. */
    void apply(Batch rows, boolean looksUp, Counters counts, Policy policy) {
        Map<Action, Picked> picked = new EnumMap<>(Action.class);
        Function<Action, Picked> waiting = action -> picked.computeIfAbsent(action, unused -> new Picked());
        KeyWalk.run(rows, groups, looksUp ? lookup : (batch, asked) -> new Match[asked.length], new KeyWalk.Visitor() {
            @Override
            public boolean visit(int row, @Nullable Match found) {
                Action action = policy.choose(row, looksUp ? state(rows, row, found) : State.DIFFERENT);
                if (action == Action.NOTHING || (action == Action.UPDATE && updated.isEmpty())) {
                    return false;
                }
                waiting.apply(action).add(row);
                return true;
            }

            // In this order, a row that needs a unique value before another frees it fails here too.
            @Override
            public void flush() {
                counts.add(
                        Counter.OUTPUT,
                        waiting.apply(Action.INSERT).flush(rows, some -> bulk.insert(table, inserted, some)));
                counts.add(
                        Counter.UPDATED,
                        waiting.apply(Action.UPDATE)
                                .flush(rows, some -> bulk.update(table, updated, conditions, some, true)));
                counts.add(
                        Counter.UPDATED,
                        waiting.apply(Action.DELETE).flush(rows, some -> bulk.delete(table, conditions, some)));
            }
        });
        counts.add(Counter.INPUT, looksUp ? rows.size() : 0);
    }

    /** Updates for every row, without a look at the table. */
    void updateAll(Batch rows) {
        bulk.update(table, updated, conditions, rows, groups.areAllApart(rows));
    }

    void deleteAll(Batch rows) {
        bulk.delete(table, conditions, rows);
    }

    Rejection notFound(String code, Row row, Conversions conversions) {
        StringJoiner names = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        for (int field : Condition.fieldsOf(conditions)) {
            names.add(row.schema().field(field).name());
            values.add(row.schema().field(field).name() + " = " + conversions.text(row, field));
        }
        return new Rejection(code, names.toString(), "The table " + table + " has no row for the key " + values);
    }

    private State state(Batch rows, int row, @Nullable Match found) {
        if (found == null) {
            return State.MISSING;
        }
        try {
            for (int i = 0; i < updated.size(); i++) {
                if (comparators
                                .get(i)
                                .compare(
                                        found.column(i),
                                        found.row(),
                                        rows.column(updated.get(i).field()),
                                        row)
                        != 0) {
                    return State.DIFFERENT;
                }
            }
            return State.IDENTICAL;
        } catch (SamovarException notComparable) {
            // The database may know how to convert the value, and says so if it does not.
            return State.DIFFERENT;
        }
    }

    /** The change that a function makes to this table. */
    Change change(Work work) {
        return new Change() {
            @Override
            public Batch apply(Batch rows, Rejects rejects, Counters counts) {
                return work.apply(rows, rejects, counts);
            }

            @Override
            public boolean canUndo(Batch rows) {
                return table.canUndo();
            }
        };
    }

    @FunctionalInterface
    interface Work {
        Batch apply(Batch rows, Rejects rejects, Counters counts);
    }
}
