package dev.samovar.plugins.text;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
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
import dev.samovar.library.files.AddedField;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.ErrorFiles;
import dev.samovar.library.files.FileInfoFields;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileNamesFromStep;
import dev.samovar.library.files.InputField;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

@Step(
        id = {"TextFileInput", "OldTextFileInput"},
        summary = "Reads delimited or fixed-width text files, with filters, headers, footers and error handling.")
@NoEffect(value = "format", inject = "FILE_FORMAT", because = "every kind of line end is read")
@NoEffect(
        value = "enclosure_breaks",
        inject = "BREAK_IN_ENCLOSURE",
        because = "line breaks inside enclosures are always read")
public record TextFileInput(
        @Setting(".") FileList files,
        @Setting(".") FileNamesFromStep namesFromStep,

        @Setting(value = "passing_through_fields", inject = "PASS_THROUGH_FIELDS")
        boolean passesFields,

        @Setting(value = "add_to_result_filenames", byDefault = "Y", inject = "ADD_FILES_TO_RESULT")
        boolean addToResult,

        @Setting(value = "file/type", byDefault = "CSV", inject = "FILE_TYPE")
        FileType type,

        @Setting(value = "file/compression", inject = "COMPRESSION_TYPE")
        Compression compression,

        @Setting("file/zipped") boolean zipped,

        @Setting(value = "separator", expand = Expand.VARIABLES, inject = "SEPARATOR")
        String separator,

        @Setting(value = "enclosure", expand = Expand.VARIABLES, inject = "ENCLOSURE")
        String enclosure,

        @Setting(value = "escapechar", expand = Expand.VARIABLES, inject = "ESCAPE_CHAR")
        String escape,

        @Setting(value = "encoding", expand = Expand.VARIABLES, inject = "ENCODING")
        String encoding,

        @Setting(
                value = "length",
                byDefault = "Characters",
                inject = "LENGTH",
                help = "What the positions of a fixed layout count.")
        Unit unit,

        @Setting(".") LineLayout layout,

        @Setting(value = "include", inject = "INCLUDE_FILENAME")
        boolean includeFileName,

        @Setting(value = "include_field", inject = "FILENAME_FIELD")
        String fileNameField,

        @Setting(value = "rownum", inject = "INCLUDE_ROW_NUMBER")
        boolean includeRowNumber,

        @Setting(value = "rownum_field", inject = "ROW_NUMBER_FIELD")
        String rowNumberField,

        @Setting(value = "rownumByFile", inject = "ROW_NUMBER_BY_FILE")
        boolean numbersByFile,

        @Setting(value = "limit", inject = "ROW_LIMIT") long limit,

        @Setting(
                value = "date_format_lenient",
                byDefault = "Y",
                inject = "DATE_FORMAT_LENIENT",
                help = "Reads a day that does not exist as a later one, under SAMOVAR_LENIENT only.")
        boolean lenientDates,

        @Setting(value = "date_format_locale", inject = "DATE_FORMAT_LOCALE")
        String locale,

        @Setting(".") Errors errors,
        @Setting(".") FileInfoFields fileInfo,
        @Setting(value = "fields/field", inject = "FIELDS") List<TextField> fields)
        implements TaskStep {

    enum FileType {
        @Codes("CSV")
        DELIMITED,
        @Codes("Fixed")
        FIXED
    }

    enum Unit {
        @Codes("Characters")
        CHARACTERS,
        @Codes("Bytes")
        BYTES
    }

    record TextField(
            @Setting(".") InputField value,

            @Setting(value = "nullif", inject = "FIELD_NULL_STRING")
            String nullIf,

            @Setting(value = "ifnull", inject = "FIELD_IF_NULL")
            String ifNull,

            @Setting(value = "position", byDefault = "-1", inject = "FIELD_POSITION")
            int position) {}

    record Errors(
            @Setting(
                    value = "error_ignored",
                    inject = "IGNORE_ERRORS",
                    help = "A value that does not convert becomes null.")
            boolean ignored,

            @Setting(value = "error_line_skipped", inject = "ERROR_LINES_SKIPPED")
            boolean skipsLines,

            @Setting(value = "error_count_field", inject = "ERROR_COUNT_FIELD")
            String countField,

            @Setting(value = "error_fields_field", inject = "ERROR_FIELDS_FIELD")
            String fieldsField,

            @Setting(value = "error_text_field", inject = "ERROR_TEXT_FIELD")
            String textField,

            @Setting(value = "skip_bad_files", inject = "SKIP_BAD_FILES")
            boolean skipsFiles,

            @Setting(value = "file_error_field", expand = Expand.VARIABLES, inject = "FILE_ERROR_FIELD")
            String badFileField,

            @Setting(value = "file_error_message_field", expand = Expand.VARIABLES, inject = "FILE_ERROR_MESSAGE_FIELD")
            String badFileMessageField,

            @Setting(".") ErrorFiles files) {

        /** The fields that describe the errors of a row, each with its value for a rejection, or for none. */
        Map<Field, Function<Rejection, Object>> fields() {
            Map<Field, Function<Rejection, Object>> fields = new LinkedHashMap<>();
            if (ignored && !countField.isEmpty()) {
                fields.put(InputField.counter(countField), Rejection::errors);
            }
            if (ignored && !fieldsField.isEmpty()) {
                fields.put(Field.of(fieldsField, ValueType.STRING), Rejection::field);
            }
            if (ignored && !textField.isEmpty()) {
                fields.put(Field.of(textField, ValueType.STRING), Rejection::message);
            }
            return fields;
        }
    }

    @Override
    public Set<Trait> traits() {

        return errors.ignored() && errors.files().areWritten() ? Set.of() : Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return passesInput() ? inputs.main().map(this::schema) : Optional.of(schema(Schema.EMPTY));
    }

    boolean passesInput() {
        return passesFields && namesFromStep.enabled();
    }

    Field field(int index) {
        Field field = fields.get(index).value().toField();
        return field.withFormat(field.format().withRegion(locale, "").withLeniency(lenientDates, false));
    }

    List<AddedField> addedFields() {
        List<AddedField> added = new ArrayList<>();
        if (includeFileName) {
            added.add(AddedField.text(fileNameField, 100, Path::toString));
        }
        if (includeRowNumber) {
            added.add(AddedField.rowNumber(rowNumberField));
        }
        added.addAll(fileInfo.fields(ValueType.STRING));
        return added;
    }

    Schema schema(Schema passed) {
        List<Field> all = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            all.add(field(i));
        }
        all.addAll(errors.fields().keySet());
        all.addAll(AddedField.fieldsOf(addedFields()));
        return passed.unsorted().append(all);
    }

    @Override
    public void review(Review review) {
        InputField.review(fields.stream().map(TextField::value).toList(), review);
    }

    @Override
    public Task open(StepContext context) {
        return new TextFileReading(this, context);
    }
}
