package dev.samovar.plugins.database.job;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.Counts;
import java.time.Duration;
import java.util.List;

@JobEntry(id = "CHECK_DB_CONNECTIONS", summary = "Succeeds if all its connections can be opened.")
public record CheckConnections(
        @Setting("connections/connection") List<Check> checks) implements EntryDefinition {

    public record Check(
            @Setting("name") String connection,

            @Setting(value = "waitfor", expand = Expand.VARIABLES, help = "How long the connection is held open.")
            String time,

            @Setting(value = "waittime", byDefault = "millisecond")
            Unit unit) {}

    public enum Unit {
        MILLISECOND(1),
        SECOND(1000),
        MINUTE(60_000),
        HOUR(3_600_000);

        private final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }

    @Override
    public void check(Environment environment) {
        checks.forEach(check -> ConnectionSettings.check(check.connection(), environment));
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Result result = previous.withSuccess(true);
        for (Check check : checks) {
            try (Database database = Database.openSeparately(context, check.connection())) {
                context.log()
                        .detailed(
                                "Opened the connection '" + database.settings().name() + "'");
                context.sleep(
                        Duration.ofMillis(Math.max(0, Counts.parse("waitfor", check.time(), 0)) * check.unit().millis));
            } catch (SamovarException e) {
                // The others are still tried, so that one run names all that are down.
                context.log().error(e.getMessage());
                result = result.failed();
            }
        }
        return result;
    }
}
