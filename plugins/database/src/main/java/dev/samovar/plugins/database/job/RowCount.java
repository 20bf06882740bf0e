package dev.samovar.plugins.database.job;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import java.util.ArrayList;
import java.util.List;

/** How an entry counts the rows of a table or query, and what it wants of the count. */
public record RowCount(
        @Setting("schemaname") String schema,
        @Setting("tablename") String table,
        @Setting("is_custom_sql") boolean usesQuery,
        @Setting("custom_sql") String query,
        @Setting("is_usevars") boolean replacesVariables,

        @Setting(value = "add_rows_result", help = "Adds the query's rows to the result rows.")
        boolean addsRows,

        @Setting("clear_result_rows") boolean clearsRows,

        @Setting(value = "success_condition", byDefault = "rows_count_equal")
        Relation relation) {

    public enum Relation {
        @Codes("rows_count_equal")
        EQUAL,
        @Codes("rows_count_different")
        DIFFERENT,
        @Codes("rows_count_smaller")
        SMALLER,
        @Codes("rows_count_smaller_equal")
        AT_MOST,
        @Codes("rows_count_greater")
        GREATER,
        @Codes("rows_count_greater_equal")
        AT_LEAST;

        boolean holds(long count, long limit) {
            return switch (this) {
                case EQUAL -> count == limit;
                case DIFFERENT -> count != limit;
                case SMALLER -> count < limit;
                case AT_MOST -> count <= limit;
                case GREATER -> count > limit;
                case AT_LEAST -> count >= limit;
            };
        }
    }

    /** {@code rows} are those that are to be added to the result. */
    record Counted(long count, List<Batch> rows) {}

    void requireSource() {
        if ((usesQuery ? query : table).isBlank()) {
            throw SamovarException.invalid(usesQuery ? "custom_sql" : "tablename", "is empty");
        }
    }

    Counted count(Database database, Variables variables) {
        if (!usesQuery) {
            String sql = "SELECT COUNT(*) FROM "
                    + database.table(variables.expandDefined(schema), variables.expandDefined(table))
                            .sql();
            return new Counted(database.queryNumber(sql), List.of());
        }
        long count = 0;
        List<Batch> kept = new ArrayList<>();
        try (Cursor cursor = database.query(replacesVariables ? variables.expand(query) : query)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                count += batch.size();
                if (addsRows) {
                    kept.add(batch);
                }
            }
        }
        return new Counted(count, kept);
    }

    Result withRows(Result previous, List<Batch> added) {
        List<Batch> rows = new ArrayList<>(usesQuery && clearsRows ? List.of() : previous.batches());
        rows.addAll(added);
        return previous.withRows(rows);
    }
}
