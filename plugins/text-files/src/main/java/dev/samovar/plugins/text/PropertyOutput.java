package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.RowText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

@Step(id = "PropertyOutput", summary = "Writes a key and a value from each row to a properties file.")
public record PropertyOutput(
        @Setting("keyfield") String keyField,
        @Setting("valuefield") String valueField,

        @Setting(value = "comment", expand = Expand.VARIABLES)
        String comment,

        @Setting(".") OutputName name,
        @Setting("fileNameInField") boolean nameInField,

        @Setting(value = "fileNameField", expand = Expand.VARIABLES)
        String nameField,

        @Setting("file/create_parent_folder") boolean createFolder,
        @Setting("file/addtoresult") boolean addToResult,

        @Setting(value = "file/append", help = "Keeps the other keys of a file that exists.")
        boolean merges)
        implements TaskStep {

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        Path fixed = nameInField ? null : name.resolve(context).path();
        return unused -> {
            Map<Path, Map<String, String>> files = new LinkedHashMap<>();
            RowText text = new RowText(context.conversions());
            for (Batch batch : context.input()) {
                // As in Kettle, the first row of a key wins, and the others go no further.
                Batch written = batch.filter(index -> {
                    RowText row = text.of(batch.row(index));
                    Path file = fixed != null ? fixed : context.files().resolve(row.required(nameField));
                    return files.computeIfAbsent(file, first -> new LinkedHashMap<>())
                                    .putIfAbsent(row.required(keyField), row.get(valueField))
                            == null;
                });
                context.counters().add(Counter.OUTPUT, written.size());
                context.outputs().emit(written);
            }
            files.forEach((file, entries) -> write(file, entries, context));
        };
    }

    private void write(Path path, Map<String, String> entries, StepContext context) {
        OutputFile file =
                context.own(OutputFile.start(context, path, new OutputFile.Options(false, createFolder, addToResult)));
        file.markFilled();
        try (OutputStream out = file.stream()) {
            Map<String, String> all = new LinkedHashMap<>();
            if (merges && Files.exists(path)) {
                try (Reader in = Files.newBufferedReader(path, ISO_8859_1)) {
                    all.putAll(PropertyFiles.load(in, path.toString()));
                }
            }
            all.putAll(entries);
            PropertyFiles.store(all, comment, out);
        } catch (IOException e) {
            throw SamovarException.io("write " + path, e);
        }
    }
}
