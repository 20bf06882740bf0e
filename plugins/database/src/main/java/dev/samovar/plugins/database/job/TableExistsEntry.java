package dev.samovar.plugins.database.job;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Database;

@JobEntry(id = "TABLE_EXISTS", summary = "Succeeds if a table exists.")
public record TableExistsEntry(
        @Setting("connection") String connection,

        @Setting(value = "schemaname", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting(value = "tablename", expand = Expand.DEFINED_VARIABLES)
        String table)
        implements DatabaseEntry {

    @Override
    public Result execute(Result previous, EntryContext context) {
        return previous.withSuccess(
                Database.open(context, connection).table(schema, table).exists());
    }
}
