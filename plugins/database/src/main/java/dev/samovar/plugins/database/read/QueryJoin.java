package dev.samovar.plugins.database.read;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.plugins.database.common.Layout;
import dev.samovar.plugins.database.common.RowByRow;
import java.util.List;
import java.util.function.Supplier;

/** Joins each row with the rows of a query of its own: the part that Database join and Dynamic SQL row share. */
final class QueryJoin {
    private final StepContext context;
    private final Database database;
    private final Schema columns;
    private final boolean outer;
    private final RowByRow rows;

    QueryJoin(StepContext context, Database database, String errorCode, Schema input, Schema columns, boolean outer) {
        this.context = context;
        this.database = database;
        this.columns = columns;
        this.outer = outer;
        this.rows = new RowByRow(context, errorCode, input, columns);
    }

    void run(Batch input, RowByRow.Action action) {
        rows.run(input, action);
    }

    /** The rows of a query, read as they are asked for unless the connection must be freed first. */
    void join(Row row, Supplier<Cursor> query) {
        if (database.isJoined() || database.dialect().has(Dialect.Feature.ONE_LOCK)) {
            join(row, read(query));
            return;
        }
        try (Cursor cursor = query.get()) {
            Batch first = cursor.next();
            join(row, first == null ? List.of() : List.of(first));
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                join(row, List.of(batch));
            }
        }
    }

    List<Batch> read(Supplier<Cursor> query) {
        return database.tentatively(() -> {
            try (Cursor cursor = query.get()) {
                return cursor.toList();
            }
        });
    }

    void join(Row row, List<Batch> found) {
        for (Batch batch : found) {
            context.counters().add(Counter.INPUT, batch.size());
            rows.addEach(row, Layout.conform(batch, columns, context.conversions()));
        }
        if (found.isEmpty() && outer) {
            rows.add(row);
        }
    }
}
