package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.RowText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.ClientAnchor;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.Hyperlink;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** A sheet in a workbook that is held in memory: an xls file, or one with a template or earlier content. */
final class PoiSheet implements SheetTarget {
    private final Sheet sheet;
    private final Workbook workbook;
    private final OutputStream out;
    private final List<SheetColumn> columns;
    private final Styles styles;
    private final Placement placement;
    private int row;

    /** Chooses the style of a cell, or null to leave it as it is. */
    @FunctionalInterface
    interface Styles {
        @Nullable
        CellStyle of(int column, Use use, Cell cell, boolean existed);
    }

    enum Use {
        TITLE,
        VALUE,
        LINK
    }

    /**
     * @param pushes whether the rows that are in the way move down
     * @param nullIsText whether a null becomes an empty text
     * @param beforeSave last changes to the workbook
     */
    record Placement(
            int row, int column, boolean takesHeader, boolean pushes, boolean nullIsText, Runnable beforeSave) {}

    PoiSheet(Sheet sheet, OutputStream out, List<SheetColumn> columns, Styles styles, Placement placement) {
        this.sheet = sheet;
        this.out = out;
        this.columns = columns;
        this.styles = styles;
        this.placement = placement;
        workbook = sheet.getWorkbook();
        row = placement.row();
    }

    static boolean isXlsx(Path path) {
        return FileFacts.extension(path).matches("(?i)xls[xm]");
    }

    /** A workbook for {@code target}, with the content of {@code source} unless that is null. */
    static Workbook load(@Nullable Path source, Path target) {
        if (source == null) {
            return isXlsx(target) ? new XSSFWorkbook() : new HSSFWorkbook();
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(source))) {
            Workbook workbook = WorkbookFactory.create(in);
            if (workbook instanceof XSSFWorkbook != isXlsx(target)) {
                throw new IOException(
                        "its format is not the one that the name " + FileFacts.shortName(target) + " asks for");
            }
            return workbook;
        } catch (IOException e) {
            throw SamovarException.io("read " + source, e);
        } catch (IllegalArgumentException | IllegalStateException | org.apache.poi.ooxml.POIXMLException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, "Cannot read " + source + ": " + e.getMessage(), e);
        }
    }

    @Override
    public boolean takesHeader() {
        return placement.takesHeader();
    }

    @Override
    public void writeTitles() {
        Row target = nextRow();
        for (int i = 0; i < columns.size(); i++) {
            cell(target, i, Use.TITLE).setCellValue(columns.get(i).heading());
        }
    }

    @Override
    public void writeRow(@Nullable Object[] cells, RowText source) {
        Row target = nextRow();
        for (int i = 0; i < cells.length; i++) {
            SheetColumn column = columns.get(i);
            String link = source.optional(column.linkField());
            Cell cell = cell(target, i, link.isEmpty() ? Use.VALUE : Use.LINK);
            try {
                setValue(cell, cells[i], column.formula());
                addLink(cell, link);
                addComment(cell, source.optional(column.commentField()), source.optional(column.authorField()));
            } catch (org.apache.poi.ss.formula.FormulaParseException | IllegalArgumentException e) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "Cannot write the field '" + column.field() + "' to " + cell.getAddress() + ": "
                                + e.getMessage(),
                        e);
            }
        }
    }

    private Row nextRow() {
        SheetTarget.requireRow(row, workbook.getSpreadsheetVersion().getMaxRows());
        if (placement.pushes() && row <= sheet.getLastRowNum()) {
            sheet.shiftRows(row, sheet.getLastRowNum(), 1);
        }
        Row existing = sheet.getRow(row++);
        return existing != null ? existing : sheet.createRow(row - 1);
    }

    private Cell cell(Row target, int index, Use use) {
        int column = placement.column() + index;
        if (column >= workbook.getSpreadsheetVersion().getMaxColumns()) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    "A sheet of this format has only "
                            + workbook.getSpreadsheetVersion().getMaxColumns() + " columns");
        }
        Cell existing = target.getCell(column);
        Cell cell = existing != null ? existing : target.createCell(column);
        CellStyle style = styles.of(index, use, cell, existing != null);
        if (style != null) {
            cell.setCellStyle(style);
        }
        return cell;
    }

    private void setValue(Cell cell, @Nullable Object value, boolean formula) {
        // Otherwise an old value would stay in place of a null, and an old formula in place of anything.
        cell.setBlank();
        if (value instanceof String text && formula) {
            cell.setCellFormula(text.startsWith("=") ? text.substring(1) : text);
        } else if (value instanceof String text) {
            cell.setCellValue(workbook instanceof HSSFWorkbook ? text : StreamedSheet.escape(text));
        } else if (value instanceof Double number) {
            cell.setCellValue(number);
        } else if (value instanceof LocalDateTime time) {
            cell.setCellValue(time);
        } else if (value instanceof Boolean flag) {
            cell.setCellValue(flag);
        } else if (placement.nullIsText()) {
            cell.setCellValue("");
        }
    }

    private void addLink(Cell cell, String address) {
        if (address.isEmpty()) {
            return;
        }
        HyperlinkType type = HyperlinkType.FILE;
        if (address.matches("(?s)(https?|ftp):.*")) {
            type = HyperlinkType.URL;
        } else if (address.startsWith("mailto:")) {
            type = HyperlinkType.EMAIL;
        } else if (address.startsWith("'")) {
            type = HyperlinkType.DOCUMENT;
        }
        Hyperlink link = workbook.getCreationHelper().createHyperlink(type);
        link.setAddress(address);
        cell.setHyperlink(link);
    }

    private void addComment(Cell cell, String text, String author) {
        if (text.isEmpty()) {
            return;
        }
        cell.removeCellComment();
        ClientAnchor anchor = workbook.getCreationHelper().createClientAnchor();
        anchor.setCol1(cell.getColumnIndex());
        anchor.setCol2(cell.getColumnIndex() + 2);
        anchor.setRow1(cell.getRowIndex());
        anchor.setRow2(cell.getRowIndex() + 3);
        Comment comment = sheet.createDrawingPatriarch().createCellComment(anchor);
        comment.setString(workbook.getCreationHelper().createRichTextString(text));
        comment.setAuthor(author);
        cell.setCellComment(comment);
    }

    @Override
    public void save(int[] widths) throws IOException {
        for (int i = 0; i < widths.length; i++) {
            sheet.setColumnWidth(placement.column() + i, 256 * widths[i]);
        }
        placement.beforeSave().run();
        workbook.write(out);
        out.close();
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
