package dev.samovar.api.testkit;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.variable.Variables;
import java.util.List;

/** Runs one job entry without an engine. What the entry throws reaches the test. */
public final class EntryRunner extends Fixture<EntryRunner> {
    private final Class<? extends EntryDefinition> type;

    /** {@code variables} are as the entry left them. */
    public record Outcome(Result result, Variables variables, List<String> log, boolean endedJob) {}

    private final class Context extends TestContext implements EntryContext {
        boolean endedJob;

        Context() {
            super(EntryRunner.this, type);
        }

        @Override
        public void endJob() {
            endedJob = true;
        }
    }

    private EntryRunner(Class<? extends EntryDefinition> type) {
        this.type = type;
    }

    public static EntryRunner of(Class<? extends EntryDefinition> type) {
        return new EntryRunner(type);
    }

    @Override
    EntryRunner self() {
        return this;
    }

    public Outcome run() {
        Context context = new Context();
        Result result = context.complete(
                () -> Settings.bind(type, settings, context.variables()).execute(previous, context));
        return new Outcome(result, context.variables(), context.logLines, context.endedJob);
    }
}
