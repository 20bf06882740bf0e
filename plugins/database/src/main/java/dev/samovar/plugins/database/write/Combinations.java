package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import dev.samovar.plugins.database.common.Lookup;
import dev.samovar.plugins.database.common.RowKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The work of {@link CombinationLookup}. */
final class Combinations implements Change {
    /** An estimate for one cached combination. */
    private static final int ENTRY_BYTES = 200;

    private final CombinationLookup settings;
    private final Conversions conversions;
    private final Table table;
    private final int[] parts;
    private final int[] kept;
    private final Schema extended;
    private final Schema keyed;
    private final List<Slot> values = new ArrayList<>();
    private final TechnicalKeys keys;
    private final KeyGroups groups;
    private final Lookup lookup;
    private final MemoryBudget.Reservation memory;
    private final Map<Object, Long> cache = new LinkedHashMap<>(16, 0.75f, true);

    Combinations(CombinationLookup settings, StepContext context, Database database, Schema input) {
        this.settings = settings;
        conversions = context.conversions();
        memory = context.reserveMemory();
        table = database.table(settings.schema(), settings.table()).require();
        parts = settings.partFields(input);
        kept = settings.kept(input);
        keyed = settings.withKey(input);
        extended = input.append(Field.of("hash", ValueType.INTEGER), Field.of("now", ValueType.DATE));
        List<Condition> conditions = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            values.add(new Slot(table.readableColumn(settings.parts().get(i).column()), parts[i]));
            conditions.add(Condition.of(values.get(i).column(), Comparison.EQUAL_OR_BOTH_NULL, parts[i]));
        }
        TableColumn keyColumn = table.readableColumn(settings.keyColumn());
        if (settings.preloads() && settings.cacheSize() >= 0) {
            preload(database, keyColumn, input);
        }
        if (settings.hashes()) {
            values.add(new Slot(table.readableColumn(settings.hashColumn()), input.size()));
            conditions.add(
                    0, Condition.of(table.readableColumn(settings.hashColumn()), Comparison.EQUAL, input.size()));
        }
        if (!settings.timeColumn().isEmpty()) {
            values.add(new Slot(table.readableColumn(settings.timeColumn()), input.size() + 1));
        }
        keys = new TechnicalKeys(
                context, database, table, keyColumn, settings.keySource(), settings.schema(), settings.sequence());
        groups = new KeyGroups(conditions, values, List.of(), database);
        lookup = Lookup.of(
                Search.of(table, List.of(keyColumn), conditions),
                database.dialect().bulk(database),
                conversions);
    }

    private void preload(Database database, TableColumn keyColumn, Schema input) {
        // Values of other types than the stream's would never be asked for.
        if (values.stream()
                .anyMatch(slot -> slot.column().field().type()
                        != input.field(slot.field()).type())) {
            return;
        }
        int[] columns = IntStream.rangeClosed(1, parts.length).toArray();
        String sql = "SELECT " + keyColumn.sql() + ", " + Slot.names(values) + " FROM " + table.sql() + " ORDER BY 1";
        try (Cursor rows = database.query(sql, null, settings.cacheSize())) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    remember(
                            RowKeys.of(batch, columns, row, conversions),
                            DimensionRows.number(new Match(batch, row, false), 0));
                }
            }
        }
    }

    @Override
    public Batch apply(Batch rows, Rejects rejects, Counters counts) {
        keys.mark();
        long[] result = new long[rows.size()];
        Object[] combinations = new Object[rows.size()];
        Picked uncached = new Picked();
        for (int row = 0; row < result.length; row++) {
            combinations[row] = RowKeys.of(rows, parts, row, conversions);
            Long known = cache.get(combinations[row]);
            if (known == null) {
                uncached.add(row);
            } else {
                result[row] = known;
            }
        }
        int[] asked = uncached.take();
        long[] found = asked.length == 0 ? new long[0] : findOrInsert(rows.select(asked, asked.length), counts);
        for (int i = 0; i < asked.length; i++) {
            result[asked[i]] = found[i];
            remember(combinations[asked[i]], found[i]);
        }
        return rows.append(keyed, Column.ofLongs(ValueType.INTEGER, result, null, result.length))
                .project(keyed.project(kept), kept);
    }

    private long[] findOrInsert(Batch input, Counters counts) {
        Batch rows = input.append(extended, hashes(input), Column.repeat(ValueType.DATE, new Date(), input.size()));
        long[] result = new long[rows.size()];
        Picked fresh = new Picked();
        KeyWalk.run(rows, groups, lookup, new KeyWalk.Visitor() {
            // A value that its column rounds is never found again. As in Kettle, the cache still gives it one key.
            private final Map<Object, Integer> firstRows = new HashMap<>();

            @Override
            public boolean visit(int row, @Nullable Match found) {
                if (found != null) {
                    result[row] = DimensionRows.number(found, 0);
                    return false;
                }
                Integer first = settings.cacheSize() < 0
                        ? null
                        : firstRows.putIfAbsent(RowKeys.of(rows, parts, row, conversions), row);
                if (first != null) {
                    // A repeat comes only after its first row has been written.
                    result[row] = result[first];
                    return false;
                }
                fresh.add(row);
                return true;
            }

            @Override
            public void flush() {
                int[] inserted = fresh.take();
                long[] drawn = keys.insert(values, rows.select(inserted, inserted.length));
                for (int i = 0; i < inserted.length; i++) {
                    result[inserted[i]] = drawn[i];
                }
                counts.add(Counter.OUTPUT, inserted.length);
            }
        });
        counts.add(Counter.INPUT, rows.size());
        return result;
    }

    private void remember(Object combination, long key) {
        if (settings.cacheSize() >= 0 && cache.putIfAbsent(combination, key) == null) {
            boolean full = settings.cacheSize() > 0 && cache.size() > settings.cacheSize();
            if (full || !memory.tryReserve(ENTRY_BYTES)) {
                cache.remove(cache.keySet().iterator().next());
            }
        }
    }

    /** Kettle's hash, which tables that it has filled already hold. */
    private Column hashes(Batch rows) {
        long[] hashes = new long[rows.size()];
        for (int row = 0; settings.hashes() && row < hashes.length; row++) {
            for (int part : parts) {
                hashes[row] ^= hash(rows.column(part), row);
            }
        }
        return Column.ofLongs(ValueType.INTEGER, hashes, null, hashes.length);
    }

    private int hash(Column column, int row) {
        if (!conversions.isNull(column, row)) {
            Object value = column.get(row);
            return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
        }
        return switch (column.type()) {
            case BOOLEAN -> 1;
            case DATE -> 2;
            case NUMBER -> 4;
            case STRING -> 8;
            case INTEGER -> 16;
            case BIG_NUMBER -> 32;
            case BINARY -> 64;
            case TIMESTAMP -> 128;
            case INTERNET_ADDRESS -> 256;
            default -> 0;
        };
    }

    @Override
    public boolean canUndo(Batch rows) {
        return table.canUndo();
    }

    @Override
    public void undone(boolean retried) {
        cache.clear();
        memory.close();
        if (retried) {
            keys.giveBack();
        }
    }
}
