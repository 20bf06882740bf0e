package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Inserts the rows of a dimension, each under a new technical key. */
final class TechnicalKeys {

    private final Bulk bulk;
    private final Table table;
    private final TableColumn column;
    private final KeySource source;
    private final AtomicLong lastKey;
    private final IntFunction<long[]> sequence;
    private long firstDrawn;
    private long drawn;

    TechnicalKeys(
            StepContext context,
            Database database,
            Table table,
            TableColumn column,
            KeySource wanted,
            String schema,
            String sequenceName) {

        this.bulk = database.dialect().bulk(database);
        this.table = table;
        this.column = column;
        boolean impossible =
                (wanted == KeySource.IDENTITY && database.dialect().has(Dialect.Feature.NO_IDENTITY_COLUMNS))
                        || (wanted == KeySource.SEQUENCE && sequenceName.isEmpty());
        this.source = impossible ? KeySource.TABLE_MAXIMUM : wanted;
        this.sequence = rows -> database.nextValues(schema, sequenceName, rows);
        // All steps of a transformation that fill this table count together, since they do not see each other's rows.
        this.lastKey = source != KeySource.TABLE_MAXIMUM
                ? new AtomicLong()
                : context.shared(
                        Lifetime.EXECUTION,
                        List.of(database.settings().name(), table.sql(), column.sql()),
                        AtomicLong.class,
                        () -> new AtomicLong(
                                database.queryNumber("SELECT MAX(" + column.sql() + ") FROM " + table.sql())));
    }

    boolean areGenerated() {
        return source == KeySource.IDENTITY;
    }

    /** Inserts the rows, and gives their keys. */
    long[] insert(List<Slot> values, Batch rows) {
        if (areGenerated()) {
            return bulk.insertReturningKeys(table, values, rows, column.name());
        }
        long[] keys = source == KeySource.SEQUENCE ? sequence.apply(rows.size()) : count(rows.size());
        List<Slot> all = new ArrayList<>(values);
        all.add(0, new Slot(column, rows.schema().size()));
        bulk.insert(
                table,
                all,
                rows.append(
                        rows.schema().append(Field.of("key", ValueType.INTEGER)),
                        Column.ofLongs(ValueType.INTEGER, keys, null, keys.length)));
        return keys;
    }

    private long[] count(int rows) {
        long before = lastKey.getAndAdd(rows);
        firstDrawn = drawn == 0 ? before : firstDrawn;
        drawn += rows;
        return LongStream.rangeClosed(before + 1, before + rows).toArray();
    }

    /** Starts the span that {@link #giveBack} concerns. */
    void mark() {
        drawn = 0;
    }

    /** Lets the keys of rolled-back rows be used again, unless another step has drawn some meanwhile. */
    void giveBack() {
        if (drawn > 0) {
            lastKey.compareAndSet(firstDrawn + drawn, firstDrawn);
        }
    }
}
