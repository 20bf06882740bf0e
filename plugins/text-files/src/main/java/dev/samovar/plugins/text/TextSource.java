package dev.samovar.plugins.text;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One text file, read first line by line, for its header, and then in chunks that are parsed in parallel. */
final class TextSource {
    private final String place;
    private final ChunkReader reader;
    private final Dialect dialect;
    private final RowScanner scanner;
    private Chunk current;
    private long firstLine = 1;

    /** A row as it stands in the file, and the number of its first line. */
    record Line(String text, long number) {}

    /** Takes the rows of a file in order. */
    @FunctionalInterface
    interface Sink {
        /** Returns whether more are wanted. {@code firstLine} is what the rows' lines count from. */
        boolean accept(ParsedRows rows, long firstLine);
    }

    TextSource(String place, ChunkReader reader, Dialect dialect) throws IOException {
        this.place = place;
        this.reader = reader;
        this.dialect = dialect;
        scanner = new RowScanner(dialect);
        current = reader.next();
        scanner.start(current, 0);
        byte[] start = current.bytes();
        boolean wide = current.length() >= 4
                && (start[0] == 0) == (start[2] == 0)
                && (start[1] == 0) == (start[3] == 0)
                && (start[0] == 0) != (start[1] == 0);
        if (wide && !reader.encoding().lenient()) {
            // Valid in most encodings, and so no decoder would object.
            throw malformed(1, "Every other character is a zero. Set the encoding to UTF-16LE or UTF-16BE");
        }
    }

    String place() {
        return place;
    }

    long bytesRead() {
        return reader.bytesRead();
    }

    SamovarException malformed(long line, String problem) {
        return new SamovarException(ErrorCode.MALFORMED_FILE, place + ", line " + line + ": " + problem);
    }

    /** The next row, or null at the end. */
    @Nullable
    Line nextLine() throws IOException {
        while (scanner.scan(1) == 0) {
            skipScanned();
            check(scanner.stop(), current.length());
            if (current.last()) {
                return null;
            }
            List<Chunk> parts = new ArrayList<>(List.of(current));
            for (int size = 0;
                    size <= current.length() && !parts.get(parts.size() - 1).last(); ) {
                parts.add(reader.next());
                size += parts.get(parts.size() - 1).length();
            }
            current = Chunk.join(parts);
            scanner.start(current, 0);
        }
        return new Line(scanner.rowText(0), firstLine + scanner.rowLine(0));
    }

    /** Up to this many of the next rows, as far as they are at hand, without taking them. */
    List<Line> peekLines(int count) {
        RowScanner ahead = new RowScanner(dialect);
        ahead.start(current.from(scanner.position()), 0);
        List<Line> lines = new ArrayList<>();
        for (int row = 0, found = ahead.scan(count); row < found; row++) {
            lines.add(new Line(ahead.rowText(row), firstLine + scanner.line() + ahead.rowLine(row)));
        }
        return lines;
    }

    private void skipScanned() {
        current = current.from(scanner.position());
        firstLine += scanner.line();
    }

    /**
     * Parses all the rest. Each chunk is parsed on the guess that it starts with a row. When the one before it turns out
     * to end inside a row, the two are joined and parsed again.
     *
     * @return whether the sink wants more
     */
    boolean parseRest(StepContext context, Pool<ChunkParser> parsers, CellMap map, Sink sink) throws IOException {
        skipScanned();
        OrderedWork<ChunkParser.Parsed> work = new OrderedWork<>(context);
        List<Chunk> open = new ArrayList<>();
        long openSize = 0;
        Chunk next = current;
        while (next != null || !work.isEmpty()) {
            if (next != null && !work.isDue()) {
                Chunk chunk = next;
                work.submit(() -> parse(parsers, chunk, map));
                next = chunk.last() ? null : reader.next();
                continue;
            }
            context.throwIfStopped();
            ChunkParser.Parsed parsed = work.take();
            if (!open.isEmpty()) {
                open.add(parsed.chunk());
                openSize += parsed.chunk().length();
                // Waiting until the size has doubled keeps the time for a huge row linear.
                if (openSize < Math.min(2L * open.get(0).length(), reader.rowLimit() + 1L)
                        && !parsed.chunk().last()) {
                    continue;
                }
                parsed = parse(parsers, Chunk.join(open), map);
                open.clear();
            }
            for (ParsedRows rows : parsed.rows()) {
                if (!sink.accept(rows, firstLine)) {
                    return false;
                }
            }
            firstLine += parsed.lines();
            Chunk rest = parsed.chunk().from(parsed.end());
            check(parsed.stop(), rest.length());
            if (rest.length() > 0) {
                open.add(rest);
                openSize = rest.length();
            }
        }
        return true;
    }

    static ChunkParser.Parsed parse(Pool<ChunkParser> parsers, Chunk chunk, CellMap map) {
        ChunkParser parser = parsers.borrow();
        ChunkParser.Parsed parsed = parser.parse(chunk, map);
        parsers.giveBack(parser);
        return parsed;
    }

    private void check(RowScanner.Stop stop, int openBytes) {
        if (stop == RowScanner.Stop.UNDECODABLE) {
            throw reader.encoding().undecodable().at(place + ", line " + firstLine);
        }
        if (stop == RowScanner.Stop.UNCLOSED) {
            throw malformed(
                    firstLine, "A value starts with the enclosure " + dialect.enclosure() + ", which is not closed");
        }
        if (openBytes > reader.rowLimit()) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    place + ", line " + firstLine + ": The row is longer than " + (reader.rowLimit() >> 20)
                            + " MB. An enclosure may not be closed. If the row is right, raise "
                            + ChunkReader.LIMIT_VARIABLE);
        }
    }
}
