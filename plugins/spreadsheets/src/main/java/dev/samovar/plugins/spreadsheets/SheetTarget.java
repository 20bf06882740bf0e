package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.RowText;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The sheet that a writer fills from the top down, and its workbook. */
interface SheetTarget extends Closeable {
    /** Whether the rows are to start with the header, if the step has one. */
    boolean takesHeader();

    void writeTitles();

    /**
     * @param cells each a String, Double, Boolean, LocalDateTime or null
     * @param source the input row, for links and comments
     */
    void writeRow(@Nullable Object[] cells, RowText source) throws IOException;

    /** Finishes the file. {@code widths} are in characters, or empty to leave them as they are. */
    void save(int[] widths) throws IOException;

    static void requireRow(int row, int limit) {
        if (row < 0 || row >= limit) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    "A sheet of this format has the rows 1 to " + limit + ", and no row " + (row + 1)
                            + ". Split the output" + (limit < SheetSource.MAX_ROWS ? ", or write xlsx" : ""));
        }
    }
}
