package dev.samovar.plugins.jobs.result;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.jobs.call.RowText;
import java.util.Optional;
import java.util.Set;

@Step(id = "FilesToResult", summary = "Adds the file that each row names to the result.")
public record FilesToResult(
        @Setting("filename_field") String nameField,
        @Setting(value = "file_type", byDefault = "GENERAL") ResultFile.Kind kind)
        implements TaskStep {
    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        inputs.main().ifPresent(input -> input.indexOf(nameField));
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            FileAccess files = running.files();
            for (Batch batch : running.input()) {
                for (Row row : batch.rows()) {
                    running.addResultFile(ResultFile.of(files.resolve(RowText.of(row, nameField, running)), running)
                            .withKind(kind));
                }
                running.outputs().emit(batch);
            }
        };
    }
}
