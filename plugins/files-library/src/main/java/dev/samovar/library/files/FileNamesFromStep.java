package dev.samovar.library.files;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A reader's "accept file names from previous step". */
@NoEffect(
        value = "accept_stepname",
        inject = "ACCEPT_FILE_STEP",
        because = "the names are taken from every hop that leads to the step")
public record FileNamesFromStep(
        @Setting(value = "accept_filenames", inject = "ACCEPT_FILE_NAMES")
        boolean enabled,

        @Setting(value = "accept_field", inject = "ACCEPT_FILE_FIELD")
        String field) {

    /** A file, and the row that named it. */
    public record Named(Path file, Row row) {
        static Named alone(Path file) {
            return new Named(file, Batch.ofRow(Schema.EMPTY).row(0));
        }
    }

    /** The files of the step's own table, unless that is not in use. A missing one is an error unless {@code tolerant}. */
    public FileList.Found listed(FileList table, boolean tolerant, Environment environment) {
        FileList.Found found = enabled ? new FileList.Found(List.of(), List.of()) : table.find(environment);
        return tolerant ? found : new FileList.Found(found.complete(), List.of());
    }

    /** The listed files, or else those that the whole input names. There, a folder stands for all the files below it. */
    public List<Named> files(FileList.Found listed, StepContext context) {
        if (!enabled) {
            return listed.files().stream().map(Named::alone).toList();
        }
        List<Named> files = new ArrayList<>();
        for (Batch batch : context.input()) {
            for (Row row : batch.rows()) {
                String name = Objects.requireNonNullElse(context.conversions().text(row, field), "");
                Path path = context.files().resolve(context.variables().expand(name));
                for (Path file : Files.isDirectory(path)
                        ? FileSelector.files("", "", true).find(path)
                        : List.of(path)) {
                    files.add(new Named(file, row));
                }
            }
        }
        return files;
    }
}
