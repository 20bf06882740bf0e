package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.data.Trim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The one reader of delimited text: it finds the rows and cells of a chunk, and checks that they are valid UTF-8. Cells
 * stay where they are, as ranges of bytes. Not thread-safe.
 */
final class RowScanner {
    /** Why a scan ended before the end of its chunk. */
    enum Stop {
        /** It has found as many rows as were asked for, or all. */
        NONE,
        /** The next row goes on in the next chunk. */
        OPEN_ROW,
        UNCLOSED,
        UNDECODABLE
    }

    private static final int STOPPED = -1;
    private static final byte ORDINARY = 0;

    private final byte[] separator;
    private final byte[] enclosure;
    private final byte[] escape;
    private final Dialect dialect;
    private final byte[] endsPlainRun = new byte[256];
    private final byte[] endsEnclosedRun = new byte[256];

    // As ints, so that a mark that is absent or longer than a byte can be one that no byte equals.
    private final int separatorByte;
    private final int enclosureByte;

    private byte[] source = new byte[0];
    private byte[] text = source;
    private boolean copied;
    private int end;
    private boolean last;
    private int position;
    private int line;
    private int breaksInRow;
    private Stop stop = Stop.NONE;

    private int width;
    private int rows;
    private int[] cells = new int[256];
    private int[] rowFacts = new int[64];
    private int cellStart;
    private int cellEnd;

    RowScanner(Dialect dialect) {
        this.dialect = dialect;
        separator = dialect.separator().getBytes(UTF_8);
        enclosure = dialect.enclosure().getBytes(UTF_8);
        escape = dialect.escape().getBytes(UTF_8);
        separatorByte = separator.length == 1 ? separator[0] : 256;
        enclosureByte = enclosure.length > 0 ? enclosure[0] : 256;
        markStops(endsPlainRun, separator);
        markStops(endsEnclosedRun, enclosure);
    }

    private void markStops(byte[] table, byte[] mark) {
        Arrays.fill(table, 0x80, 0x100, (byte) 1);
        table['\n'] = 1;
        table['\r'] = 1;
        if (mark.length > 0) {
            table[mark[0] & 0xFF] = 1;
        }
        if (escape.length > 0) {
            table[escape[0] & 0xFF] = 1;
        }
    }

    /** Starts on a chunk, whose first line is line 0. The first {@code width} cells of each row will be kept. */
    void start(Chunk chunk, int width) {
        this.width = width;
        source = chunk.bytes();
        text = source;
        copied = false;
        position = chunk.start();
        end = chunk.end();
        last = chunk.last();
        line = 0;
        stop = Stop.NONE;
    }

    /** Finds up to this many further rows, which replace those found before. Returns how many. */
    int scan(int maxRows) {
        rows = 0;
        while (rows < maxRows && position < end && stop == Stop.NONE) {
            int blankEnd = source[position] > ' ' ? -1 : endOfBlankLine();
            if (blankEnd >= 0) {
                position = afterLineEnd(blankEnd);
                line++;
            } else {
                reserveRow();
                scanRow();
            }
        }
        return rows;
    }

    /** Where the current line ends if it is to be skipped, or else -1. */
    private int endOfBlankLine() {
        int at = position;
        while (dialect.skipped() == Dialect.Skipped.BLANK && at < end && source[at] == ' ') {
            at++;
        }
        return dialect.skipped() != Dialect.Skipped.NONE
                        && (at == end ? last : source[at] == '\n' || source[at] == '\r')
                ? at
                : -1;
    }

    private void reserveRow() {
        if (2 * width * (rows + 1) > cells.length) {
            cells = Arrays.copyOf(cells, 4 * width * (rows + 1));
        }
        if (4 * (rows + 1) > rowFacts.length) {
            rowFacts = Arrays.copyOf(rowFacts, 2 * rowFacts.length);
        }
    }

    private void scanRow() {
        byte[] bytes = source;
        int[] found = cells;
        int slot = 2 * width * rows;
        int slotsEnd = slot + 2 * width;
        int count = 0;
        int filled = 0;
        int at = position;
        breaksInRow = 0;
        while (true) {
            int from = at;
            int to;
            boolean enclosed = at < end && bytes[at] == enclosureByte;
            if (!enclosed) {
                at = skipRun(bytes, at, end, endsPlainRun);
            }
            if (!enclosed && at < end && (bytes[at] == separatorByte || (bytes[at] == '\n' && endsRow(count)))) {
                to = at;
            } else {
                at = enclosed && matches(from, enclosure) ? scanEnclosed(from, count) : scanPlain(from, at, count);
                if (at == STOPPED) {
                    return;
                }
                from = cellStart;
                to = cellEnd;
            }
            count++;
            filled = to > from ? count : filled;
            if (slot < slotsEnd) {
                found[slot++] = from;
                found[slot++] = to;
            }
            if (at == end || bytes[at] == '\n' || bytes[at] == '\r') {
                break;
            }
            at += separator.length;
        }
        Arrays.fill(found, slot, slotsEnd, -1);
        endRow(at, filled);
    }

    private static int skipRun(byte[] bytes, int from, int end, byte[] stops) {
        int at = from;
        while (at < end && stops[bytes[at] & 0xFF] == ORDINARY) {
            at++;
        }
        return at;
    }

    private boolean endsRow(int cell) {
        return dialect.breaks() != Dialect.Breaks.ANYWHERE || cell >= width - 1;
    }

    private void endRow(int at, int filled) {
        int slot = 4 * rows++;
        rowFacts[slot] = position;
        rowFacts[slot + 1] = at;
        rowFacts[slot + 2] = line;
        rowFacts[slot + 3] = filled;
        line += 1 + breaksInRow;
        position = afterLineEnd(at);
    }

    private int afterLineEnd(int at) {
        if (at == end) {
            return end;
        }
        return source[at] == '\r' && at + 1 < end && source[at + 1] == '\n' ? at + 2 : at + 1;
    }

    /** Reads on to the end of an unenclosed cell. Returns the position of the separator or line end after it. */
    private int scanPlain(int from, int resume, int cell) {
        boolean escaped = false;
        int at = resume;
        while ((at = skipRun(source, at, end, endsPlainRun)) < end) {
            byte found = source[at];
            if (found == '\n' || found == '\r') {
                if (endsRow(cell) || (last && onlyLineEndsFrom(at))) {
                    break;
                }
                breaksInRow++;
                at = afterLineEnd(at);
            } else if (matches(at, separator)) {
                break;
            } else if (escapedLength(at, separator) > 0) {
                escaped = true;
                at += escape.length + escapedLength(at, separator);
            } else if ((at = afterCharacter(at)) == STOPPED) {
                return STOPPED;
            }
        }
        if (at == end && !last) {
            return stopWith(Stop.OPEN_ROW);
        }
        setCell(from, at, escaped, false);
        return at;
    }

    private boolean onlyLineEndsFrom(int from) {
        int at = from;
        while (at < end && (source[at] == '\n' || source[at] == '\r')) {
            at++;
        }
        return at == end;
    }

    private int scanEnclosed(int opening, int cell) {
        int from = opening + enclosure.length;
        int breaksBefore = breaksInRow;
        boolean escaped = false;
        int at = from;
        while ((at = skipRun(source, at, end, endsEnclosedRun)) < end) {
            byte found = source[at];
            if (matches(at, enclosure)) {
                int after = at + enclosure.length;
                if (!matches(after, enclosure)) {
                    if (!endsCell(after)) {
                        return scanAfterEnclosure(opening, at, breaksInRow > breaksBefore, cell);
                    }
                    setCell(from, at, escaped, true);
                    return after;
                }
                escaped = true;
                at = after + enclosure.length;
            } else if (found == '\n' || found == '\r') {
                if (dialect.breaks() == Dialect.Breaks.NOWHERE) {
                    break;
                }
                escaped |= found == '\r';
                breaksInRow++;
                at = afterLineEnd(at);
            } else if (escapedLength(at, enclosure) > 0) {
                escaped = true;
                at += escape.length + escapedLength(at, enclosure);
            } else if ((at = afterCharacter(at)) == STOPPED) {
                return STOPPED;
            }
        }
        if (at == end && !last) {
            return stopWith(Stop.OPEN_ROW);
        }
        if (dialect.breaks() != Dialect.Breaks.NOWHERE) {
            return stopWith(Stop.UNCLOSED);
        }
        setCell(from, at, escaped, true);
        return at;
    }

    private boolean endsCell(int at) {
        return at == end ? last : source[at] == '\n' || source[at] == '\r' || matches(at, separator);
    }

    /** Text follows what looked like the closing enclosure, as in {@code "a "b" c"}. None of it is dropped. */
    private int scanAfterEnclosure(int opening, int closing, boolean spansLines, int cell) {
        int after = closing + enclosure.length;
        int at = scanPlain(after, after, Math.max(cell, width));
        if (at == STOPPED) {
            return STOPPED;
        }
        int visibleEnd = Utf8.trimEnd(Trim.RIGHT, source, after, at);
        if (visibleEnd > after && spansLines) {
            // Most likely the opening enclosure of a later row.
            return stopWith(Stop.UNCLOSED);
        }
        if (matches(visibleEnd - enclosure.length, enclosure)) {
            setCell(opening + enclosure.length, visibleEnd - enclosure.length, true, true);
        } else {
            setCell(opening, at, true, false);
        }
        return at;
    }

    private boolean matches(int at, byte[] mark) {
        return mark.length > 0 && Utf8.matchesAt(source, at, end, mark);
    }

    /** The length of the mark or escape that an escape here protects, or 0. Before anything else an escape is text. */
    private int escapedLength(int at, byte[] mark) {
        if (!matches(at, escape)) {
            return 0;
        }
        int next = at + escape.length;
        return matches(next, mark) ? mark.length : matches(next, escape) ? escape.length : 0;
    }

    /** Steps over one character, which must be in its shortest form, and neither a surrogate nor past U+10FFFF. */
    private int afterCharacter(int at) {
        int lead = source[at] & 0xFF;
        if (lead < 0x80) {
            return at + 1;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4) {
            return stopWith(Stop.UNDECODABLE);
        }
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (int i = at + 1; i < at + length; i++) {
            if (i == end) {
                return stopWith(last ? Stop.UNDECODABLE : Stop.OPEN_ROW);
            }
            int next = source[i] & 0xFF;
            if (next < low || next > high) {
                return stopWith(Stop.UNDECODABLE);
            }
            low = 0x80;
            high = 0xBF;
        }
        return at + length;
    }

    private int stopWith(Stop reason) {
        stop = reason;
        return STOPPED;
    }

    private void setCell(int from, int to, boolean escaped, boolean enclosed) {
        cellStart = from;
        cellEnd = escaped ? unescape(from, to, enclosed) : to;
    }

    /** Rewrites a cell in a copy of the chunk, since the chunk itself may have to be scanned again. */
    private int unescape(int from, int to, boolean enclosed) {
        if (!copied) {
            text = source.clone();
            copied = true;
        }
        int out = from;
        int at = from;
        while (at < to) {
            int literal = escapedLength(at, enclosed ? enclosure : separator);
            int skipped = literal > 0 ? escape.length : 0;
            if (literal == 0 && enclosed && matches(at, enclosure) && matches(at + enclosure.length, enclosure)) {
                literal = enclosure.length;
                skipped = enclosure.length;
            }
            if (literal > 0 && at + skipped + literal <= to) {
                System.arraycopy(source, at + skipped, text, out, literal);
                at += skipped + literal;
                out += literal;
            } else if (source[at] == '\r' && dialect.breaks() == Dialect.Breaks.ENCLOSED_AS_LINE_FEED) {
                text[out++] = '\n';
                at = afterLineEnd(at);
            } else {
                text[out++] = source[at++];
            }
        }
        return out;
    }

    /** The bytes that the cells lie in. */
    byte[] text() {
        return text;
    }

    /** For each row and kept cell, its start and end. The start is -1 if the row has no such cell. */
    int[] cells() {
        return cells;
    }

    /** The row as it stands in the file, without its line end. */
    String rowText(int row) {
        return new String(source, rowFacts[4 * row], rowFacts[4 * row + 1] - rowFacts[4 * row], UTF_8);
    }

    int rowLine(int row) {
        return rowFacts[4 * row + 2];
    }

    /** How many cells the row has, without the empty ones at its end. */
    int filledCells(int row) {
        return rowFacts[4 * row + 3];
    }

    /** Where the first row that has not been found starts. */
    int position() {
        return position;
    }

    /** The line at {@link #position}. */
    int line() {
        return line;
    }

    Stop stop() {
        return stop;
    }

    /** The cells of one row. */
    static List<String> split(String row, Dialect dialect) {
        byte[] bytes = row.getBytes(UTF_8);
        RowScanner scanner = new RowScanner(dialect);
        int width = 1;
        for (int at = 0; scanner.separator.length > 0 && at < bytes.length; at++) {
            width += bytes[at] == scanner.separator[0] ? 1 : 0;
        }
        scanner.start(new Chunk(bytes, 0, bytes.length, true), width);
        List<String> cells = new ArrayList<>();
        int found = scanner.scan(1) * width;
        for (int i = 0; i < found && scanner.cells[2 * i] >= 0; i++) {
            int start = scanner.cells[2 * i];
            cells.add(new String(scanner.text, start, scanner.cells[2 * i + 1] - start, UTF_8));
        }
        return cells;
    }
}
