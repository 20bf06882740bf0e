package dev.samovar.plugins.database.job;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Database;

@JobEntry(id = "EVAL_TABLE_CONTENT", summary = "Succeeds if a table or query has the wanted number of rows.")
public record EvaluateRowCount(
        @Setting("connection") String connection,
        @Setting(".") RowCount rows,

        @Setting(value = "limit", expand = Expand.VARIABLES, help = "What the count is compared with.")
        long limit)
        implements DatabaseEntry {

    public EvaluateRowCount {
        rows.requireSource();
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        RowCount.Counted counted = rows.count(Database.open(context, connection), context.variables());
        boolean holds = rows.relation().holds(counted.count(), limit);
        Result result = rows.withRows(previous, counted.rows())
                .with(Counter.READ, counted.count())
                .withSuccess(holds);
        return !holds && context.variables().isOn("KETTLE_COMPATIBILITY_SET_ERROR_ON_SPECIFIC_JOB_ENTRIES")
                ? result.failed()
                : result;
    }
}
