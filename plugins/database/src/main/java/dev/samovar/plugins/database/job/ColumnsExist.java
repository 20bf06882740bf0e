package dev.samovar.plugins.database.job;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Table;
import java.util.List;

@JobEntry(id = "COLUMNS_EXIST", summary = "Succeeds if a table has all the given columns.")
public record ColumnsExist(
        @Setting("connection") String connection,

        @Setting(value = "schemaname", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting(value = "tablename", expand = Expand.DEFINED_VARIABLES)
        String table,

        @Setting("fields/field") List<Wanted> columns)
        implements DatabaseEntry {

    public record Wanted(
            @Setting(value = "name", expand = Expand.VARIABLES)
            String name) {}

    @Override
    public Result execute(Result previous, EntryContext context) {
        Table found = Database.open(context, connection).table(schema, table).require();
        List<String> missing = columns.stream()
                .map(Wanted::name)
                .filter(name -> !found.column(name).isKnown())
                .toList();
        Result result = previous.with(Counter.WRITTEN, columns.size() - missing.size());
        if (missing.isEmpty()) {
            return result.withSuccess(true);
        }
        context.log().error("The table " + found + " lacks the columns " + String.join(", ", missing));
        return result.failed();
    }
}
