package dev.samovar.plugins.database.read;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

@Step(id = "DynamicSQLRow", summary = "Joins each row with the rows of the query that one of its fields holds.")
public record DynamicSqlRow(
        @Setting("connection") String connection,
        @Setting("sql_fieldname") String field,

        @Setting(value = "sql", help = "A query with the same columns, which gives the fields their names and types.")
        String template,

        @Setting("replace_vars") boolean replacesVariables,

        @Setting(value = "rowlimit", help = "The most rows for each input row, or 0 for all.")
        int limit,

        @Setting(value = "outer_join", help = "Keeps the rows that find nothing.")
        boolean outer,

        @Setting(value = "query_only_on_change", help = "Uses the last result again while the query stays the same.")
        boolean reuses)
        implements DatabaseStep {

    public DynamicSqlRow {
        if (field.isEmpty() || template.isBlank()) {
            throw SamovarException.invalid(field.isEmpty() ? "sql_fieldname" : "sql", "is empty");
        }
    }

    @Override
    public Set<Trait> traits() {
        // The rows may hold any statement.
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public List<String> inputFields() {
        return List.of(field);
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        UnaryOperator<String> expand = replacesVariables ? context.variables()::expand : UnaryOperator.identity();
        return Handlers.onFirstBatch(input -> {
            int index = input.indexOf(field);
            Schema columns = database.describe(expand.apply(template), Batch.ofRow(Schema.EMPTY));
            QueryJoin join = new QueryJoin(context, database, "DynamicSQLRow001", input, columns, outer);
            Map<String, List<Batch>> last = new HashMap<>();
            return batch -> join.run(batch, row -> {
                String sql = expand.apply(Objects.toString(context.conversions().text(row, index), ""));
                if (sql.isBlank()) {
                    throw new SamovarException(ErrorCode.INVALID_DATA, "The field '" + field + "' holds no query");
                }
                Supplier<Cursor> query = () -> database.query(sql, null, limit);
                if (reuses) {
                    last.keySet().retainAll(Set.of(sql));
                    join.join(row, last.computeIfAbsent(sql, unused -> join.read(query)));
                } else {
                    join.join(row, query);
                }
            });
        });
    }
}
