package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.error.SamovarException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** The styles of Excel writer: a column takes that of its style cell, or else of its first cell, with its own format. */
final class WriterStyles implements PoiSheet.Styles {
    private final Sheet sheet;
    private final Workbook workbook;
    private final List<SheetColumn> columns;
    private final List<String> fallbackFormats;
    private final boolean keepsExisting;
    private final Map<Integer, CellStyle> values = new HashMap<>();
    private final Map<Integer, CellStyle> links = new HashMap<>();

    WriterStyles(Sheet sheet, List<SheetColumn> columns, List<String> fallbackFormats, boolean keepsExisting) {
        this.sheet = sheet;
        this.columns = columns;
        this.fallbackFormats = fallbackFormats;
        this.keepsExisting = keepsExisting;
        workbook = sheet.getWorkbook();
    }

    @Override
    public @Nullable CellStyle of(int column, PoiSheet.Use use, Cell cell, boolean existed) {
        if (existed && keepsExisting) {
            return null;
        }
        if (use == PoiSheet.Use.TITLE) {
            return styleAt(columns.get(column).titleStyleCell());
        }
        CellStyle style = values.computeIfAbsent(column, unused -> valueStyle(column, cell));
        return use == PoiSheet.Use.LINK ? links.computeIfAbsent(column, unused -> linkStyle(style)) : style;
    }

    private CellStyle valueStyle(int column, Cell first) {
        CellStyle base = Objects.requireNonNullElse(styleAt(columns.get(column).styleCell()), first.getCellStyle());
        String format = columns.get(column).format();
        format = format.isEmpty() && base.getDataFormat() == 0 ? fallbackFormats.get(column) : format;
        if (format.isEmpty()) {
            return base;
        }
        CellStyle style = copy(base);
        style.setDataFormat(workbook.createDataFormat().getFormat(format));
        return style;
    }

    private CellStyle linkStyle(CellStyle base) {
        Font plain = workbook.getFontAt(base.getFontIndex());
        Font font = workbook.createFont();
        font.setFontName(plain.getFontName());
        font.setFontHeight(plain.getFontHeight());
        font.setBold(plain.getBold());
        font.setItalic(plain.getItalic());
        font.setUnderline(Font.U_SINGLE);
        font.setColor(IndexedColors.BLUE.getIndex());
        CellStyle style = copy(base);
        style.setFont(font);
        return style;
    }

    private CellStyle copy(CellStyle base) {
        CellStyle style = workbook.createCellStyle();
        style.cloneStyleFrom(base);
        return style;
    }

    private @Nullable CellStyle styleAt(String reference) {
        if (reference.isEmpty()) {
            return null;
        }
        CellReference place;
        try {
            place = new CellReference(reference);
        } catch (IllegalArgumentException e) {
            throw SamovarException.invalid("styleCell", "is '" + reference + "', and must be a cell such as A1");
        }
        Sheet source = place.getSheetName() == null ? sheet : workbook.getSheet(place.getSheetName());
        Row row = source == null ? null : source.getRow(place.getRow());
        Cell cell = row == null ? null : row.getCell(place.getCol());
        return cell == null ? null : cell.getCellStyle();
    }
}
