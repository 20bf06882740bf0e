package dev.samovar.kernel.run;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.log.Version;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Kettle's {@code Internal.*} variables for a file. */
final class InternalVariables {
    /** The Kettle release whose behaviour Samovar follows; files test this to choose between features. */
    private static final String KETTLE_VERSION = "9.4.0.0-343";

    private static final Map<String, String> WITHOUT_A_JOB = Map.of(
            "Internal.Job.Filename.Directory", "Parent Job File Directory",
            "Internal.Job.Filename.Name", "Parent Job Filename",
            "Internal.Job.Name", "Parent Job Name",
            "Internal.Job.Repository.Directory", "Parent Job Repository Directory");

    private InternalVariables() {}

    static void describe(KettleFile file, String runId, Optional<Path> repository, Variables variables) {
        Path folder = requireNonNull(file.path().getParent());
        String prefix = file.isJob() ? "Internal.Job." : "Internal.Transformation.";
        String url = FileAccess.url(folder);
        variables.set(prefix + "Name", file.name());
        variables.set(prefix + "Filename.Name", String.valueOf(file.path().getFileName()));
        variables.set(prefix + "Filename.Directory", url);
        variables.set(
                prefix + "Repository.Directory",
                repository
                        .filter(folder::startsWith)
                        .map(root -> "/" + root.relativize(folder).toString().replace('\\', '/'))
                        .orElse(file.isJob() ? url : "/"));
        variables.set("Internal.Entry.Current.Directory", url);
        variables.set("Internal.Kettle.Version", KETTLE_VERSION);
        variables.set("Internal.Kettle.Build.Version", "Samovar " + Version.number());
        variables.set("Internal.Kettle.Build.Date", Version.buildDate());
        if (file.isJob()) {
            variables.set("Internal.Job.Run.ID", runId);
            variables.set("Internal.Job.Run.AttemptNr", "1");
        } else {
            WITHOUT_A_JOB.forEach((name, placeholder) -> variables.set(name, variables.get(name, placeholder)));
        }
    }
}
