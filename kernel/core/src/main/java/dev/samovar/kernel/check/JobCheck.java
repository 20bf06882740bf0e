package dev.samovar.kernel.check;

import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Resources;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.model.EntryNode;
import dev.samovar.kernel.model.JobGraph;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.PluginContext;
import java.util.Optional;

/** Checks the entries of a job that can be reached, each with the variables that those before it have set. */
final class JobCheck {
    private JobCheck() {}

    static void check(FileRun run, Examined file, Examination.Follower follower) {
        for (EntryNode entry : new JobGraph(run.file()).entries()) {
            try (Resources resources = new Resources()) {
                PluginContext context = new PluginContext(run, entry.name(), entry.name(), run.variables(), resources);
                Examination examination = new Examination(file, entry.element(), context);
                examination
                        .configure(JobEntry.POINT, EntryDefinition.class, EntryNode.ENVELOPE)
                        .ifPresent(definition -> {
                            examination.ask(() -> definition.check(context));
                            examination.ask(() -> definition.review(examination));
                            examination.follow(definition::calledFiles, follower);
                        });
                examination.finish();
                examination.sets().forEach((name, value) -> set(name, value, run.variables()));
            }
        }
    }

    private static void set(String name, Optional<String> value, Variables variables) {
        // A value that still names its own variable would expand without end.
        variables.set(
                name,
                value.filter(text -> !References.in(text).contains(name))
                        .orElseGet(() -> RunTimeValues.standInFor(name)));
    }
}
