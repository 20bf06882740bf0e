package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Log;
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
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

@Step(id = "TypeExitExcelWriterStep", summary = "Writes rows to a new or existing xls or xlsx workbook.")
@NoEffect(value = "file/protected_by", inject = "PROTECTED_BY_USER", because = "Kettle does nothing with it")
@NoEffect(
        value = "file/stream_data",
        inject = "STREAM_XSLX_DATA",
        because = "rows are streamed whenever the other settings allow")
public record ExcelWriter(
        @Setting(".") BookOptions book,

        @Setting(value = "file/if_file_exists", inject = "IF_OUTPUT_FILE_EXISTS")
        IfExists ifFileExists,

        @Setting(value = "file/if_sheet_exists", inject = "IF_SHEET_EXISTS_IN_OUTPUT")
        IfExists ifSheetExists,

        @Setting(value = "template/sheet_enabled", inject = "USE_TEMPLATE_FOR_NEW_SHEETS")
        boolean copiesSheet,

        @Setting(value = "template/sheetname", expand = Expand.VARIABLES, inject = "TEMPLATE_SHEET")
        String templateSheet,

        @Setting(value = "template/hidden", inject = "HIDE_TEMPLATE_SHEET")
        boolean hidesTemplateSheet,

        @Setting(value = "makeSheetActive", inject = "MAKE_SHEET_ACTIVE")
        boolean activates,

        @Setting(value = "startingCell", byDefault = "A1", expand = Expand.VARIABLES, inject = "START_WRITING_AT_CELL")
        String start,

        @Setting(value = "rowWritingMethod", inject = "WHEN_WRITING_ROWS")
        Method method,

        @Setting(
                value = "appendLines",
                help = "Starts below the last row of a sheet that is reused.",
                inject = "START_WRITING_AT_SHEET_END")
        boolean appends,

        @Setting(value = "appendOffset", inject = "OFFSET_BY_ROWS")
        int offset,

        @Setting(value = "appendEmpty", inject = "BEGIN_BY_WRITING_EMPTY_LINES")
        int emptyRows,

        @Setting(value = "appendOmitHeader", inject = "OMIT_HEADER")
        boolean omitsHeader,

        @Setting(value = "forceFormulaRecalculation", inject = "FORCE_FORMULA_RECALC")
        boolean recalculates,

        @Setting(value = "leaveExistingStylesUnchanged", inject = "LEAVE_STYLES_UNCHANGED")
        boolean keepsStyles,

        @Setting("fields/field") List<SheetColumn> fields)
        implements TaskStep, SheetWriting.Style {

    /** Without it, Excel would show a date as a number. */
    private static final String DATE_FORMAT = "yyyy-mm-dd hh:mm:ss";

    enum IfExists {
        NEW,
        @Codes(value = "reuse", fallback = true)
        REUSE
    }

    enum Method {
        @Codes(value = "overwrite", fallback = true)
        OVERWRITE,
        PUSH
    }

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
        if (!start.matches("\\$?[A-Za-z]{1,3}\\$?[1-9]\\d{0,6}")) {
            throw SamovarException.invalid("startingCell", "is '" + start + "', and must be a cell such as A1");
        }
        return new SheetWriting(book, this, context);
    }

    @Override
    public boolean writesBooleansAsText() {
        return false;
    }

    @Override
    public SheetTarget open(
            Path path, OutputStream out, List<SheetColumn> columns, List<ValueType> types, Environment environment) {
        CellReference corner = new CellReference(start);
        boolean reusesFile = ifFileExists == IfExists.REUSE && Files.exists(path);
        List<String> fallbacks = types.stream()
                .map(type -> type == ValueType.DATE ? DATE_FORMAT : "")
                .toList();
        boolean fresh = !reusesFile && !book.usesTemplate();
        boolean plain = !copiesSheet
                && !book.protects()
                && !book.sizesColumns()
                && columns.stream().allMatch(SheetColumn::isPlain);
        if (fresh && plain && PoiSheet.isXlsx(path)) {
            List<String> formats = IntStream.range(0, types.size())
                    .mapToObj(i -> columns.get(i).format().isEmpty()
                            ? fallbacks.get(i)
                            : columns.get(i).format())
                    .toList();
            return new StreamedSheet(out, book.sheet(), columns, formats, corner.getRow(), corner.getCol());
        }
        Workbook workbook = PoiSheet.load(
                fresh ? null : reusesFile ? path : environment.files().resolve(book.template()), path);
        boolean continues = reusesFile && ifSheetExists == IfExists.REUSE && workbook.getSheet(book.sheet()) != null;
        Sheet sheet = prepareSheet(workbook);
        int row = continues ? firstFreeRow(sheet, corner.getRow()) : corner.getRow();
        boolean evaluates = recalculates || columns.stream().anyMatch(SheetColumn::formula);
        if (workbook instanceof XSSFWorkbook whole
                && row > sheet.getLastRowNum()
                && !evaluates
                && columns.stream().allMatch(SheetColumn::isPlain)) {
            sheet = new SXSSFWorkbook(whole).getSheet(book.sheet());
        }
        return new PoiSheet(
                sheet,
                out,
                columns,
                new WriterStyles(sheet, columns, fallbacks, keepsStyles),
                new PoiSheet.Placement(
                        row, corner.getCol(), !(continues && omitsHeader), method == Method.PUSH, false, () -> {
                            if (evaluates) {
                                evaluate(workbook, environment.log());
                            }
                        }));
    }

    private Sheet prepareSheet(Workbook workbook) {
        // An empty xls workbook has an index for "Sheet1", and no such sheet.
        int position = workbook.getSheet(book.sheet()) == null ? -1 : workbook.getSheetIndex(book.sheet());
        int active = workbook.getNumberOfSheets() == 0 ? 0 : workbook.getActiveSheetIndex();
        if (position < 0 || ifSheetExists == IfExists.NEW) {
            Sheet created = copiesSheet ? copyTemplateSheet(workbook) : workbook.createSheet();
            if (position >= 0) {
                workbook.removeSheetAt(position);
            }
            workbook.setSheetName(workbook.getSheetIndex(created), book.sheet());
            if (position >= 0) {
                workbook.setSheetOrder(book.sheet(), position);
            }
        }
        Sheet sheet = workbook.getSheet(book.sheet());
        active = activates || workbook.isSheetHidden(active) ? workbook.getSheetIndex(sheet) : active;
        workbook.setActiveSheet(active);
        workbook.setSelectedTab(active);
        if (book.protects()) {
            sheet.protectSheet(book.password());
        }
        return sheet;
    }

    private Sheet copyTemplateSheet(Workbook workbook) {
        int original = workbook.getSheetIndex(templateSheet);
        if (original < 0) {
            throw SamovarException.invalid(
                    "template/sheetname", "is '" + templateSheet + "', and the workbook has no such sheet");
        }
        Sheet copy = workbook.cloneSheet(original);
        workbook.setSheetHidden(workbook.getSheetIndex(copy), false);
        if (hidesTemplateSheet) {
            workbook.setSheetHidden(original, true);
        }
        return copy;
    }

    private int firstFreeRow(Sheet sheet, int startRow) {
        int row = (appends ? sheet.getLastRowNum() + 1 : startRow) + offset;
        boolean pushes = method == Method.PUSH;
        if (pushes && emptyRows > 0 && row >= 0 && row <= sheet.getLastRowNum()) {
            sheet.shiftRows(row, sheet.getLastRowNum(), emptyRows);
        }
        // When rows are pushed down, the empty ones part them from the new rows above.
        return pushes && !appends ? row : row + Math.max(0, emptyRows);
    }

    private static void evaluate(Workbook workbook, Log log) {
        workbook.setForceFormulaRecalculation(true);
        try {
            workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
        } catch (RuntimeException e) {
            log.basic("Some formulas get their values only when the workbook is opened: " + e.getMessage());
        }
    }
}
