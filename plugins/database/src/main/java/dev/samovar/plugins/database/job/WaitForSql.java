package dev.samovar.plugins.database.job;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Database;
import java.time.Duration;
import java.util.List;

@JobEntry(id = "WAIT_FOR_SQL", summary = "Waits until a table or query has the wanted number of rows.")
public record WaitForSql(
        @Setting("connection") String connection,
        @Setting(".") RowCount rows,

        @Setting(value = "rows_count_value", expand = Expand.VARIABLES, help = "What the count is compared with.")
        long limit,

        @Setting(value = "maximum_timeout", expand = Expand.VARIABLES, help = "In seconds; 0 waits for ever.")
        long timeout,

        @Setting(value = "check_cycle_time", byDefault = "60", expand = Expand.VARIABLES, help = "In seconds.")
        long interval,

        @Setting("success_on_timeout") boolean succeedsOnTimeout)
        implements DatabaseEntry {

    private static final long DEFAULT_INTERVAL = 60;

    public WaitForSql {
        rows.requireSource();
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        // A connection that is wrong from the start fails at once.
        Database.openSeparately(context, connection).close();
        long start = System.nanoTime();
        Duration pause = Duration.ofSeconds(interval < 1 ? DEFAULT_INTERVAL : interval);
        while (true) {
            try (Database database = Database.openSeparately(context, connection)) {
                RowCount.Counted counted = rows.count(database, context.variables());
                if (rows.relation().holds(counted.count(), limit)) {
                    return rows.withRows(previous, counted.rows()).withSuccess(true);
                }
            } catch (SamovarException e) {
                // The table may not be there yet, or the server may be restarting.
                if (e.code() != ErrorCode.DATABASE) {
                    throw e;
                }
                context.log().error(e.getMessage());
            }
            Duration left = timeout > 0 ? Duration.ofSeconds(timeout).minusNanos(System.nanoTime() - start) : pause;
            if (left.isNegative()) {
                context.log().basic("The wanted number of rows did not appear within " + timeout + " seconds");
                Result result = rows.withRows(previous, List.of());
                return succeedsOnTimeout ? result.withSuccess(true) : result.failed();
            }
            context.sleep(left.compareTo(pause) < 0 ? left : pause);
        }
    }
}
