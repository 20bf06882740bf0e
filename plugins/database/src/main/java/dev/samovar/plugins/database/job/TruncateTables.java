package dev.samovar.plugins.database.job;

import dev.samovar.api.data.Row;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.database.Database;
import java.util.List;
import java.util.Objects;

@JobEntry(id = "TRUNCATE_TABLES", summary = "Empties tables.")
public record TruncateTables(
        @Setting("connection") String connection,

        @Setting(value = "arg_from_previous", help = "Takes the table, and then any schema, from each result row.")
        boolean fromResult,

        @Setting("fields/field") List<Target> tables)
        implements DatabaseEntry {

    public record Target(
            @Setting("name") String table,
            @Setting("schemaname") String schema) {}

    @Override
    public Result execute(Result previous, EntryContext context) {
        Variables variables = context.variables();
        List<Target> targets = fromResult
                ? previous.rows().stream()
                        .map(row -> new Target(text(row, 0, context), text(row, 1, context)))
                        .toList()
                : tables.stream()
                        .map(target -> new Target(
                                variables.expandDefined(target.table), variables.expandDefined(target.schema)))
                        .toList();
        Result result = previous.withSuccess(true);
        if (fromResult && targets.isEmpty()) {
            return result;
        }
        Database database = Database.open(context, connection);
        long emptied = 0;
        for (Target target : targets) {
            try {
                database.execute(database.dialect()
                        .truncate(database.table(target.schema, target.table)
                                .require()
                                .sql()));
                emptied++;
            } catch (SamovarException e) {
                // As in Kettle, the other tables are still emptied.
                context.log().error(e.getMessage());
                result = result.failed();
            }
        }
        return result.with(Counter.DELETED, emptied);
    }

    private static String text(Row row, int field, Environment environment) {
        return field < row.schema().size()
                ? Objects.toString(environment.conversions().text(row, field), "")
                : "";
    }
}
