package dev.samovar.plugins.spreadsheets;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.jspecify.annotations.Nullable;

/** Reads an Excel 97 file, whose sheets are small enough to be held whole. */
final class XlsSource implements SheetSource {
    private final HSSFWorkbook workbook;

    XlsSource(POIFSFileSystem container, String password) throws IOException {
        // POI takes the password from the thread.
        Biff8EncryptionKey.setCurrentUserPassword(password.isEmpty() ? null : password);
        try {
            workbook = new HSSFWorkbook(container.getRoot(), false);
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
    }

    @Override
    public List<String> sheetNames() {
        return IntStream.range(0, workbook.getNumberOfSheets())
                .mapToObj(workbook::getSheetName)
                .toList();
    }

    @Override
    public void read(String sheet, RowSink sink) throws IOException {
        List<@Nullable Object> cells = new ArrayList<>();
        for (Row row : workbook.getSheet(sheet)) {
            cells.clear();
            for (Cell cell : row) {
                SheetSource.put(cells, cell.getColumnIndex(), value(cell));
            }
            if (!sink.accept(row.getRowNum(), cells)) {
                return;
            }
        }
    }

    private @Nullable Object value(Cell cell) {
        CellType type = cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
        return switch (type) {
            case STRING -> cell.getStringCellValue();
            case BOOLEAN -> cell.getBooleanCellValue();
            case NUMERIC -> {
                double number = cell.getNumericCellValue();
                yield DateUtil.isCellDateFormatted(cell) && SerialDates.isDate(number)
                        ? SerialDates.toTime(
                                number, workbook.getInternalWorkbook().isUsing1904DateWindowing())
                        : (Object) number;
            }
            default -> null;
        };
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
