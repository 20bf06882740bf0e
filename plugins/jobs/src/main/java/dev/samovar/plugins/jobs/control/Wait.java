package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.time.Duration;

@JobEntry(id = "DELAY", summary = "Waits for some time.")
public record Wait(
        @Setting(value = "maximumTimeout", expand = Expand.VARIABLES)
        double time,

        @Setting(value = "scaletime", byDefault = "0") Unit unit)
        implements EntryDefinition {

    public enum Unit {
        @Codes("0")
        SECONDS(1_000),
        @Codes("1")
        MINUTES(60_000),
        @Codes("2")
        HOURS(3_600_000);

        private final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        context.sleep(Duration.ofMillis(Math.max(0, Math.round(time * unit.millis))));
        return previous.withSuccess(true);
    }

    @Override
    public boolean seesErrors() {
        return true;
    }
}
