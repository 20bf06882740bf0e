package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "FixedInput", summary = "Reads records of a fixed number of bytes.")
@NoEffect(value = "buffer_size", because = "only tunes Kettle's buffers")
@NoEffect(
        value = {"line_width", "file_type"},
        because = "only serve Kettle to divide a file between copies")
public record FixedInput(
        @Setting(value = "filename", expand = Expand.VARIABLES, inject = "FILENAME")
        String fileName,

        @Setting("header") boolean header,

        @Setting(value = "line_feed", help = "A line end follows each record.")
        boolean lineEnds,

        @Setting("lazy_conversion") boolean lazy,

        @Setting(value = "parallel", help = "The step's copies together read each row once.")
        boolean parallel,

        @Setting(value = "encoding", expand = Expand.VARIABLES)
        String encoding,

        @Setting("add_to_result_filenames") boolean addToResult,
        @Setting("fields/field") List<FixedField> fields)
        implements TaskStep {

    record FixedField(
            @Setting(".") InputField value,
            @Setting(value = "width", help = "In bytes.") int width) {
        FixedField {
            if (width < 0) {
                throw SamovarException.invalid("width", "of the field '" + value.name() + "' is not set");
            }
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(schema());
    }

    private Schema schema() {
        return Schema.EMPTY.append(
                fields.stream().map(field -> field.value().toField()).toList());
    }

    @Override
    public void review(Review review) {
        InputField.review(fields.stream().map(FixedField::value).toList(), review);
    }

    @Override
    public Task open(StepContext context) {
        Path file = context.files().resolve(fileName);
        FileOperations.requireFile(file);
        if (fields.stream().allMatch(field -> field.width() == 0)) {
            throw SamovarException.invalid("fields", "has no field with a width");
        }
        return unused -> {
            if (!parallel || FileClaims.claim(context, file, 1)) {
                Compression.NONE.unpack(file, (place, content) -> read(place, content, context));
            }
            if (addToResult) {
                context.addResultFile(ResultFile.of(file, context));
            }
        };
    }

    private boolean read(String place, InputStream content, StepContext context) throws IOException {
        Schema schema = schema();
        List<FieldReader> readers = schema.fields().stream()
                .map(field -> FieldReader.plain(field, lazy, context.conversions()))
                .toList();
        FixedRecords records = new FixedRecords(
                place,
                TextEncoding.of(encoding, context).open(content),
                fields.stream().mapToInt(FixedField::width).toArray(),
                lineEnds);
        if (header) {
            records.skipHeader();
        }
        long before = records.count();
        for (int rows = records.read(); rows > 0; before = records.count(), rows = records.read()) {
            List<ParsedRows.Problem> problems = new ArrayList<>();
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < readers.size(); i++) {
                columns.add(readers.get(i)
                        .read(records.text(), records.cells(), 2 * i, 2 * readers.size(), rows, problems));
            }
            problems.sort(Comparator.comparingInt(ParsedRows.Problem::row));
            long first = before + 1;
            Rejects rejects = new ParsedRows(columns, rows, new int[0], problems)
                    .rejects("FixedInput001", ", ", ". ", row -> place + ", record " + (first + row));
            Batch batch = Batch.of(schema, rows, columns);
            context.counters().add(Counter.INPUT, rows);
            context.outputs().emit(batch, batch, rejects);
        }
        return true;
    }
}
