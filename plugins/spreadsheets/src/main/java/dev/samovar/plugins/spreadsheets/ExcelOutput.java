package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;

@Step(id = "ExcelOutput", summary = "Writes rows to an xls workbook, with a choice of fonts and colours.")
@NoEffect(value = "encoding", inject = "ENCODING", because = "a workbook holds Unicode")
@NoEffect(
        value = {"file/usetempfiles", "file/tempdirectory"},
        inject = {"USE_TEMPFILES", "TEMPDIR"},
        because = "only tune Kettle's use of memory")
@NoEffect(
        value = "template/append",
        inject = "TEMPLATE_APPEND",
        because = "Kettle writes below the content of a template in any case")
public record ExcelOutput(
        @Setting(".") BookOptions book,
        @Setting(value = "append", inject = "APPEND") boolean appends,

        @Setting(value = "file/nullisblank", inject = "NULL_AS_BLANK", help = "Otherwise a null is an empty text.")
        boolean nullIsBlank,

        @Setting(value = "file/create_parent_folder", inject = "CREATE_PARENT_FOLDER")
        boolean createsFolder,

        @Setting("custom") Looks looks,
        @Setting(value = "fields/field", inject = "FIELDS") List<SheetColumn> fields)
        implements TaskStep, SheetWriting.Style {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public List<String> inputFields() {
        return fields.stream().map(SheetColumn::field).toList();
    }

    @Override
    public Task open(StepContext context) {
        return new SheetWriting(book, this, context);
    }

    @Override
    public boolean writesBooleansAsText() {
        return true;
    }

    @Override
    public SheetTarget open(
            Path path, OutputStream out, List<SheetColumn> columns, List<ValueType> types, Environment environment)
            throws IOException {
        boolean continues = appends && Files.exists(path);
        Workbook workbook = PoiSheet.load(
                continues ? path : book.usesTemplate() ? environment.files().resolve(book.template()) : null, path);
        Sheet sheet = workbook.getSheet(book.sheet());
        if (sheet == null) {
            sheet = book.usesTemplate() && !continues ? workbook.cloneSheet(0) : workbook.createSheet();
            workbook.setSheetName(workbook.getSheetIndex(sheet), book.sheet());
        }
        if (book.protects()) {
            sheet.protectSheet(book.password());
        }
        int used = usedRows(sheet);
        boolean takesHeader = !types.isEmpty() && !(continues && used > 0);
        int row = continues && used > 0 ? used : looks.startSheet(sheet, used, environment);
        return new PoiSheet(
                sheet,
                out,
                columns,
                looks.styles(sheet, columns, types, book.usesTemplate()),
                new PoiSheet.Placement(row, 0, takesHeader, false, !nullIsBlank, () -> {}));
    }

    /** A row that only has a height does not count. */
    private static int usedRows(Sheet sheet) {
        int used = 0;
        for (Row row : sheet) {
            used = row.getPhysicalNumberOfCells() > 0 ? row.getRowNum() + 1 : used;
        }
        return used;
    }
}
