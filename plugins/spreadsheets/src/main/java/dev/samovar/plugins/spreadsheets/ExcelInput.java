package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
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
import dev.samovar.library.files.ErrorFiles;
import dev.samovar.library.files.FileInfoFields;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileNamesFromStep;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RecordOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Step(id = "ExcelInput", summary = "Reads the sheets of xls, xlsx and ods workbooks.")
@NoEffect(value = "encoding", because = "a workbook states its own")
public record ExcelInput(
        @Setting(".") FileList files,
        @Setting(".") FileNamesFromStep namesFromStep,

        @Setting(
                value = "spreadsheet_type",
                inject = "SPREADSHEET_TYPE",
                help = "Not needed: the format is told by the content.")
        String engine,

        @Setting(value = "password", expand = Expand.PASSWORD)
        String password,

        @Setting(value = "sheets/sheet", inject = "SHEETS", help = "Without a name, all sheets are read.")
        List<Sheet> sheets,

        @Setting("header") boolean header,
        @Setting(value = "noempty", byDefault = "Y") boolean skipsEmptyRows,

        @Setting(value = "stoponempty", help = "A sheet ends at its first empty row.")
        boolean stopsOnEmptyRow,

        @Setting("limit") long limit,

        @Setting(value = "add_to_result_filenames", byDefault = "Y")
        boolean addToResult,

        @Setting(value = "strict_types", help = "A cell of another type than its field is an error.")
        boolean strictTypes,

        @Setting(value = "error_ignored", help = "A value that does not convert becomes null.")
        boolean ignoresErrors,

        @Setting("error_line_skipped") boolean skipsBadRows,
        @Setting(".") ErrorFiles errorFiles,
        @Setting("filefield") String fileField,
        @Setting("sheetfield") String sheetField,
        @Setting("sheetrownumfield") String sheetRowField,
        @Setting({"rownumfield", "rownum_field"}) String rowNumberField,
        @Setting(".") FileInfoFields fileInfo,
        @Setting(value = "fields/field", inject = "FIELDS") List<InputField> fields)
        implements TaskStep {

    record Sheet(
            @Setting(value = "name", expand = Expand.VARIABLES, inject = "SHEET_NAME")
            String name,

            @Setting(value = "startrow", inject = "SHEET_START_ROW", help = "From 0.")
            int row,

            @Setting(value = "startcol", inject = "SHEET_START_COL", help = "From 0.")
            int column) {}

    /** The cells, and then the fields that say where they are. */
    List<InputField> valueFields() {
        List<InputField> all = new ArrayList<>(fields);
        Stream.of(fileField, sheetField)
                .filter(name -> !name.isEmpty())
                .forEach(name ->
                        all.add(InputField.of(Field.of(name, ValueType.STRING).withSize(250, -1))));
        if (!sheetRowField.isEmpty()) {
            all.add(InputField.of(InputField.counter(sheetRowField)));
        }
        return all;
    }

    List<AddedField> addedFields() {
        List<AddedField> added =
                new ArrayList<>(rowNumberField.isEmpty() ? List.of() : List.of(AddedField.rowNumber(rowNumberField)));
        added.addAll(fileInfo.fields(ValueType.INTEGER));
        return added;
    }

    @Override
    public Set<Trait> traits() {
        return ignoresErrors && errorFiles.areWritten() ? Set.of() : Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(RecordOutput.schema(Schema.EMPTY, valueFields(), addedFields()));
    }

    @Override
    public Task open(StepContext context) {
        if (fields.isEmpty()) {
            throw SamovarException.invalid("fields", "is empty");
        }
        return new ExcelReading(this, context);
    }
}
