package dev.samovar.plugins.text;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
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
import dev.samovar.library.files.InputField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "CsvInput", summary = "Reads delimited files, matching its fields to the header by name.")
@NoEffect(value = "buffer_size", inject = "BUFFERSIZE", because = "only tunes Kettle's buffers")
@NoEffect(value = "format", inject = "FORMAT", because = "every kind of line end is read")
public record CsvInput(
        @Setting(value = "filename", expand = Expand.VARIABLES, inject = "FILENAME")
        String fileName,

        @Setting(
                value = "filename_field",
                expand = Expand.VARIABLES,
                inject = "FILENAME_FIELD",
                help = "Names the files to read when a hop leads to the step.")
        String fileNameField,

        @Setting(value = "include_filename", inject = "INCLUDE_FILENAME")
        boolean includeFileName,

        @Setting(value = "rownum_field", inject = "ROW_NUM_FIELD")
        String rowNumberField,

        @Setting(value = "separator", expand = Expand.VARIABLES, inject = "DELIMITER")
        String separator,

        @Setting(value = "enclosure", expand = Expand.VARIABLES, inject = "ENCLOSURE")
        String enclosure,

        @Setting(value = "header", inject = "HEADER_PRESENT")
        boolean header,

        @Setting(
                value = "lazy_conversion",
                inject = "LAZY_CONVERSION",
                help = "Keeps the text of each value, for a text output to write unchanged.")
        boolean lazy,

        @Setting(value = "add_filename_result", inject = "ADD_FILENAME_RESULT")
        boolean addToResult,

        @Setting(value = "parallel", inject = "PARALLEL", help = "The step's copies together read each row once.")
        boolean parallel,

        @Setting(
                value = "newline_possible",
                byDefault = "Y",
                inject = "NEWLINE_POSSIBLE",
                help = "A line break without enclosures belongs to the value, except in the last column.")
        boolean breaksInValues,

        @Setting(value = "encoding", expand = Expand.VARIABLES, inject = "ENCODING")
        String encoding,

        @Setting(value = "fields/field", inject = "FIELDS") List<InputField> fields)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(schema());
    }

    Schema schema() {
        List<Field> all = new ArrayList<>();
        for (InputField declared : fields) {
            Field field = declared.toField();
            all.add(field.withFormat(field.format().withEncoding(encoding)));
        }
        if (addsFileName()) {
            all.add(Field.of(fileNameField, ValueType.STRING));
        }
        if (!rowNumberField.isEmpty()) {
            all.add(InputField.counter(rowNumberField));
        }
        return Schema.EMPTY.append(all);
    }

    boolean addsFileName() {
        return includeFileName && !fileNameField.isEmpty();
    }

    @Override
    public void review(Review review) {
        InputField.review(fields, review);
    }

    @Override
    public Task open(StepContext context) {
        return new CsvReading(this, Compression.NONE, context);
    }
}
