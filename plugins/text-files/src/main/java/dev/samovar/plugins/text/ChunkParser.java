package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns a chunk into typed rows. Not thread-safe. */
final class ChunkParser {
    private static final int MAX_ROWS = 2 * Batch.TARGET_ROWS;

    private final Dialect dialect;
    private final RowScanner scanner;
    private final List<FieldReader> fields;

    /**
     * What a chunk holds, if it starts with a row.
     *
     * @param lines how many lines the rows take
     * @param end where the rows end
     */
    record Parsed(Chunk chunk, List<ParsedRows> rows, int lines, int end, RowScanner.Stop stop) {}

    ChunkParser(Dialect dialect, List<FieldReader> fields) {
        this.dialect = dialect;
        this.scanner = new RowScanner(dialect);
        this.fields = fields;
    }

    Parsed parse(Chunk chunk, CellMap map) {
        List<ParsedRows> parsed = new ArrayList<>(1);
        scanner.start(chunk, map.width());
        // Short lines under a wide header would otherwise ask for a huge table of cells.
        int maxRows = Math.max(1, Math.min(MAX_ROWS, (1 << 19) / Math.max(map.width(), fields.size())));
        for (int rows = scanner.scan(maxRows); rows > 0; rows = scanner.scan(maxRows)) {
            parsed.add(convert(rows, map));
        }
        return new Parsed(chunk, parsed, scanner.line(), scanner.position(), scanner.stop());
    }

    private ParsedRows convert(int rows, CellMap map) {
        List<ParsedRows.Problem> problems = new ArrayList<>();
        int[] lines = checkRows(rows, map, problems);
        FixedWidths fixed = map.fixed();
        int[] cells = fixed == null ? scanner.cells() : fixed.cut(scanner.text(), scanner.cells(), rows, problems);
        int stride = 2 * (fixed == null ? map.width() : fixed.count());
        List<Column> columns = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            columns.add(fields.get(i).read(scanner.text(), cells, 2 * map.cellOfField()[i], stride, rows, problems));
        }
        if (problems.size() > 1) {
            problems.sort(Comparator.comparingInt(ParsedRows.Problem::row));
        }
        return new ParsedRows(columns, rows, lines, problems);
    }

    private int[] checkRows(int rows, CellMap map, List<ParsedRows.Problem> problems) {
        int[] lines = new int[rows];
        for (int row = 0; row < rows; row++) {
            lines[row] = scanner.rowLine(row);
            if (scanner.filledCells(row) > map.width() && map.checksWidth()) {
                problems.add(new ParsedRows.Problem(row, "", surplus(scanner.filledCells(row), map.width())));
            }
        }
        return lines;
    }

    private String surplus(int cells, int width) {
        return "The row has " + cells + " cells, and the header only " + width + ". A value may hold the separator '"
                + dialect.separator() + "' without enclosures, the file may use another separator, or a title may stand"
                + " above the header";
    }
}
