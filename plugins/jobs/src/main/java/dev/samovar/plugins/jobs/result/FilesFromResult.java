package dev.samovar.plugins.jobs.result;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.FileFacts;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Step(id = "FilesFromResult", summary = "Makes a row for each file in the result of the previous job entry.")
public record FilesFromResult() implements TaskStep {
    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(layout());
    }

    private static Schema layout() {
        return Schema.of(Stream.of("type", "filename", "path", "parentorigin", "origin", "comment")
                        .map(name -> Field.of(name, ValueType.STRING))
                        .toList())
                .append(Field.of("timestamp", ValueType.DATE));
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            Schema layout = layout();
            List<ResultFile> files = running.execution().previousResult().files();
            running.counters().add(Counter.READ, files.size());
            for (ResultFile file : files) {
                running.outputs()
                        .emitRow(
                                layout,
                                label(file.kind()),
                                FileFacts.shortName(file.path()),
                                FileAccess.url(file.path()),
                                file.originFile(),
                                file.origin(),
                                file.comment().isEmpty() ? null : file.comment(),
                                Date.from(file.time()));
            }
        };
    }

    private static String label(ResultFile.Kind kind) {
        return switch (kind) {
            case GENERAL -> "General";
            case LOG -> "Log";
            case ERRORLINE -> "Error line";
            case ERROR -> "Error";
            case WARNING -> "Warning";
        };
    }
}
