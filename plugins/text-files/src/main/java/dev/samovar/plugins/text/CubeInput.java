package dev.samovar.plugins.text;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.FileOperations;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "CubeInput", summary = "Reads the rows of a file that Serialize to file has written.")
public record CubeInput(
        @Setting(value = "file/name", expand = Expand.VARIABLES)
        String fileName,

        @Setting(value = "limit", expand = Expand.VARIABLES) long limit,
        @Setting("addfilenameresult") boolean addToResult)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Task open(StepContext context) {
        Path file = context.files().resolve(fileName);
        FileOperations.requireFile(file);
        if (addToResult) {
            context.addResultFile(ResultFile.of(file, context));
        }
        return unused -> Compression.GZIP.unpack(file, (place, content) -> {
            try {
                read(new DataInputStream(new BufferedInputStream(content, 1 << 16)), context);
                return true;
            } catch (java.io.EOFException e) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE,
                        place + " is cut off, or was written by a Kettle before version 7",
                        e);
            }
        });
    }

    private void read(DataInputStream in, StepContext context) throws IOException {
        List<Field> fields = new ArrayList<>();
        List<@Nullable ValueParser> parsers = new ArrayList<>();
        for (int i = in.readInt(); i > 0; i--) {
            CubeFormat.Stored stored = CubeFormat.readField(in);
            fields.add(stored.field());
            parsers.add(stored.lazy() ? context.conversions().fileParser(stored.field()) : null);
        }
        BatchBuilder rows = new BatchBuilder(Schema.of(fields));
        // Each row starts with the flag that says whether its first value is null.
        int flag;
        for (long count = 0; (limit <= 0 || count < limit) && (flag = in.read()) >= 0; count++) {
            for (int i = 0; i < fields.size(); i++) {
                ValueParser parser = parsers.get(i);
                if (i == 0 ? flag != 0 : in.readBoolean()) {
                    rows.column(i).appendNull();
                } else {
                    rows.column(i)
                            .append(
                                    parser == null
                                            ? CubeFormat.readValue(fields.get(i).type(), in)
                                            : parser.parse(CubeFormat.readText(in)));
                }
            }
            rows.endRow();
            if (rows.isFull()) {
                emit(rows, context);
            }
        }
        emit(rows, context);
    }

    private static void emit(BatchBuilder rows, StepContext context) {
        context.counters().add(Counter.INPUT, rows.size());
        context.outputs().emit(rows.build());
    }
}
