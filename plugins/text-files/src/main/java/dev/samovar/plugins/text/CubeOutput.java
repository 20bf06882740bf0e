package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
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
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.OutputFile;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@Step(id = "CubeOutput", summary = "Writes rows and their layout to a binary file.")
public record CubeOutput(
        @Setting(value = "file/name", expand = Expand.DEFINED_VARIABLES)
        String fileName,

        @Setting("file/add_to_result_filenames") boolean addToResult,

        @Setting(value = "file/do_not_open_newfile_init", help = "Without rows, there is no file.")
        boolean waitsForRows)
        implements TaskStep {

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        Path path = context.files().resolve(fileName);
        return unused -> {
            if (waitsForRows && !context.input().hasMore()) {
                return;
            }
            Schema schema = context.input().schema().orElse(Schema.EMPTY);
            OutputFile file =
                    context.own(OutputFile.start(context, path, new OutputFile.Options(false, true, addToResult)));
            try (var out =
                    new DataOutputStream(new BufferedOutputStream(Compression.GZIP.pack(file.stream(), ""), 1 << 16))) {
                out.writeInt(schema.size());
                for (Field field : schema.fields()) {
                    CubeFormat.writeField(field, out);
                }
                for (Batch batch : context.input()) {
                    file.markFilled();
                    write(batch, out);
                    context.counters().add(Counter.OUTPUT, batch.size());
                    context.outputs().emit(batch);
                }
            } catch (IOException e) {
                throw SamovarException.io("write " + path, e);
            }
        };
    }

    private static void write(Batch batch, DataOutputStream out) throws IOException {
        List<Column> columns = batch.columns();
        for (int row = 0; row < batch.size(); row++) {
            for (Column column : columns) {
                CubeFormat.writeValue(column, row, out);
            }
            if (columns.isEmpty()) {
                out.writeBoolean(true);
            }
        }
    }
}
