package dev.samovar.plugins.spreadsheets;

import dev.samovar.library.files.RowText;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The one sheet of a new xlsx file, written as its rows come. */
final class StreamedSheet implements SheetTarget {
    private static final int ROWS_AT_ONCE = 1024;

    /** What XML cannot hold or would change, and text that would be taken for an escape. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    private final OutputStream out;
    private final Workbook workbook;
    private final Worksheet sheet;
    private final List<SheetColumn> columns;
    private final List<String> formats;
    private final int firstColumn;
    private int row;
    private int unformattedRows;

    StreamedSheet(
            OutputStream out,
            String name,
            List<SheetColumn> columns,
            List<String> formats,
            int firstRow,
            int firstColumn) {
        this.out = out;
        this.columns = columns;
        this.formats = formats;
        this.firstColumn = firstColumn;
        row = firstRow;
        workbook = new Workbook(out, "Samovar", null);
        workbook.setCompressionLevel(java.util.zip.Deflater.BEST_SPEED);
        sheet = workbook.newWorksheet(name);
    }

    static String escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '_' || c >= 0xFFFE) {
                return NEEDS_ESCAPE
                        .matcher(text)
                        .replaceAll(found ->
                                String.format("_x%04X_", (int) found.group().charAt(0)));
            }
        }
        return text;
    }

    @Override
    public boolean takesHeader() {
        return true;
    }

    @Override
    public void writeTitles() {
        applyFormats();
        SheetTarget.requireRow(row, SheetSource.MAX_ROWS);
        for (int i = 0; i < columns.size(); i++) {
            sheet.inlineString(row, firstColumn + i, escape(columns.get(i).heading()));
        }
        row++;
    }

    @Override
    public void writeRow(@Nullable Object[] cells, RowText source) throws IOException {
        SheetTarget.requireRow(row, SheetSource.MAX_ROWS);
        for (int i = 0; i < cells.length; i++) {
            int column = firstColumn + i;
            Object cell = cells[i];
            if (cell instanceof String text) {
                sheet.inlineString(row, column, escape(text));
            } else if (cell instanceof Double number) {
                sheet.value(
                        row,
                        column,
                        number == Math.rint(number) && Math.abs(number) < 1e15
                                ? (Number) number.longValue()
                                : (Number) number);
            } else if (cell instanceof LocalDateTime time) {
                sheet.value(row, column, SerialDates.toSerial(time, false));
            } else if (cell instanceof Boolean flag) {
                sheet.value(row, column, flag);
            }
        }
        row++;
        if (++unformattedRows == ROWS_AT_ONCE) {
            applyFormats();
            sheet.flush();
        }
    }

    /** A range at a time, since the library looks a style up anew for each call. */
    private void applyFormats() {
        for (int i = 0; unformattedRows > 0 && i < formats.size(); i++) {
            if (!formats.get(i).isEmpty()) {
                sheet.range(row - unformattedRows, firstColumn + i, row - 1, firstColumn + i)
                        .style()
                        .format(formats.get(i))
                        .set();
            }
        }
        unformattedRows = 0;
    }

    @Override
    public void save(int[] widths) throws IOException {
        applyFormats();
        workbook.finish();
        out.close();
    }

    @Override
    public void close() {}
}
