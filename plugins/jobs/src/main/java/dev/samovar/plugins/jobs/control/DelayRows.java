package dev.samovar.plugins.jobs.control;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

@Step(id = "Delay", summary = "Waits for some time before it passes on each row.")
public record DelayRows(
        @Setting(value = "timeout", expand = Expand.VARIABLES)
        double time,

        @Setting("scaletime") Unit unit) implements TaskStep {

    public enum Unit {
        @Codes("milliseconds")
        MILLISECONDS(1),
        @Codes(value = "seconds", fallback = true)
        SECONDS(1_000),
        @Codes("minutes")
        MINUTES(60_000),
        @Codes("hours")
        HOURS(3_600_000);

        private final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        Duration pause = Duration.ofMillis(Math.max(0, Math.round(time * unit.millis)));
        return running -> {
            for (Batch batch : running.input()) {
                int atOnce = pause.isZero() ? batch.size() : 1;
                for (int row = 0; row < batch.size(); row += atOnce) {
                    running.sleep(pause);
                    running.outputs().emit(batch.slice(row, row + atOnce));
                }
            }
        };
    }
}
