package dev.samovar.plugins.spreadsheets;

import com.linuxense.javadbf.DBFException;
import com.linuxense.javadbf.DBFField;
import com.linuxense.javadbf.DBFReader;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.AddedField;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileNamesFromStep;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RecordOutput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Step(id = "XBaseInput", summary = "Reads dBase and FoxPro tables.")
public record XBaseInput(
        @Setting(value = "file_dbf", expand = Expand.VARIABLES)
        String fileName,

        @Setting(".") FileNamesFromStep namesFromStep,

        @Setting(value = "charset_name", byDefault = "ISO-8859-1", expand = Expand.VARIABLES)
        String encoding,

        @Setting("limit") long limit,
        @Setting("add_rownr") boolean includeRowNumber,
        @Setting("field_rownr") String rowNumberField,
        @Setting("include") boolean includeFileName,
        @Setting("include_field") String fileNameField)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Task open(StepContext context) {
        List<AddedField> added = new ArrayList<>();
        if (includeRowNumber && !rowNumberField.isEmpty()) {
            added.add(AddedField.rowNumber(rowNumberField));
        }
        if (includeFileName) {
            added.add(AddedField.text(fileNameField, 100, Path::toString));
        }
        return unused -> {
            List<Path> files = namesFromStep.enabled()
                    ? List.of()
                    : List.of(context.files().resolve(fileName));
            RecordOutput rows = null;
            Schema first = null;
            for (FileNamesFromStep.Named named : namesFromStep.files(new FileList.Found(files, List.of()), context)) {
                Path file = named.file();
                try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
                        DBFReader table = new DBFReader(in, FileAccess.charset(encoding))) {
                    Schema schema = Schema.of(IntStream.range(0, table.getFieldCount())
                            .mapToObj(i -> field(table.getField(i)))
                            .toList());
                    if (rows == null || first == null) {
                        first = schema;
                        rows = new RecordOutput(
                                context,
                                schema.fields().stream().map(InputField::of).toList(),
                                added,
                                limit,
                                "XBaseInput001");
                    } else if (!schema.hasLayoutOf(first)) {
                        throw new SamovarException(
                                ErrorCode.LAYOUT_MISMATCH,
                                file + " has the fields " + schema + ", and the first file " + first);
                    }
                    read(file, table, schema, rows);
                } catch (IOException e) {
                    throw SamovarException.io("read " + file, e);
                } catch (DBFException | IllegalArgumentException e) {
                    throw new SamovarException(
                            ErrorCode.MALFORMED_FILE,
                            "Cannot read " + file + " as a dBase table: " + e.getMessage(),
                            e);
                }
                context.addResultFile(ResultFile.of(file, context));
            }
        };
    }

    private static Field field(DBFField column) {
        return switch (column.getType()) {
            case NUMERIC, FLOATING_POINT, LONG, AUTOINCREMENT, CURRENCY, DOUBLE ->
                Field.of(column.getName(), ValueType.NUMBER).withSize(column.getLength(), column.getDecimalCount());
            case LOGICAL -> Field.of(column.getName(), ValueType.BOOLEAN);
            case DATE, TIMESTAMP, TIMESTAMP_DBASE7 -> Field.of(column.getName(), ValueType.DATE);
            case CHARACTER, VARCHAR ->
                Field.of(column.getName(), ValueType.STRING).withSize(column.getLength(), -1);
            case MEMO -> Field.of(column.getName(), ValueType.STRING);
            default -> Field.of(column.getName(), ValueType.BINARY);
        };
    }

    private static void read(Path file, DBFReader table, Schema schema, RecordOutput rows) {
        String stem = FileFacts.shortName(file).replaceFirst("\\.[^.]*$", "");
        Stream.of(".dbt", ".fpt", ".DBT", ".FPT")
                .map(extension -> file.resolveSibling(stem + extension))
                .filter(memos -> FileFacts.isLocal(memos) && Files.exists(memos))
                .findFirst()
                .ifPresent(memos -> table.setMemoFile(memos.toFile()));
        rows.startDocument(0, file);
        for (Object[] record = table.nextRecord(); record != null && rows.wantsMore(); record = table.nextRecord()) {
            for (int i = 0; i < schema.size(); i++) {
                rows.value(i, record[i] instanceof Number number ? (Object) number.doubleValue() : record[i]);
            }
            rows.endRow();
        }
        rows.flush();
    }
}
