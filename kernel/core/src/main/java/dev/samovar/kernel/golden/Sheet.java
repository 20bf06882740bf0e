package dev.samovar.kernel.golden;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rows as text, and their CSV file: UTF-8 with commas, where an empty cell is null and {@code ""} the empty text.
 *
 * @param header each is a field's name, followed by a colon and its type if that is known
 */
record Sheet(List<String> header, List<Line> lines) {
    static final int MAX_VALUES = 2_000_000;

    /** {@code number} is the line in the file, or the row's own number if there is no file. */
    record Line(long number, List<@Nullable String> cells) {}

    static String heading(Field field) {
        return field.name() + ":" + field.type().label();
    }

    /** The field that a heading stands for. Without a type, that is {@link ValueType#NONE}. */
    static Field field(String heading) {
        int colon = heading.lastIndexOf(':');
        ValueType type = colon < 0
                ? ValueType.NONE
                : ValueType.parse(heading.substring(colon + 1).strip());
        boolean typed = colon >= 0
                && type.label().equalsIgnoreCase(heading.substring(colon + 1).strip());
        return typed ? Field.of(heading.substring(0, colon), type) : Field.of(heading, ValueType.NONE);
    }

    static void checkSize(long rows, int fields) {
        if (rows * Math.max(1, fields) > MAX_VALUES) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    "A test takes at most " + MAX_VALUES + " values for each step. Give it a smaller input");
        }
    }

    static Sheet read(Path file) {
        try (BufferedReader text = Files.newBufferedReader(file)) {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return of(CsvReader.builder()
                    .skipEmptyLines(false)
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .build(new Cells(), text)
                    .iterator());
        } catch (SamovarException e) {
            throw e.at(file.toString());
        } catch (IOException e) {
            throw unreadable(file, e);
        } catch (UncheckedIOException e) {
            throw unreadable(file, requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    file + ": " + e.getMessage()
                            + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()),
                    e);
        }
    }

    private static SamovarException unreadable(Path file, IOException cause) {
        return cause instanceof CharacterCodingException
                ? new SamovarException(
                        ErrorCode.MALFORMED_FILE, file + " is not UTF-8. Save it in that encoding", cause)
                : SamovarException.io("read " + file, cause);
    }

    private static Sheet of(Iterator<Line> records) {
        if (!records.hasNext()) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE, "The file is empty, and needs a first line with the names of the fields");
        }
        List<String> header = new ArrayList<>();
        records.next().cells().forEach(name -> header.add(name == null ? "" : name));
        if (header.equals(List.of(""))) {
            header.clear();
        }
        if (header.size() == 1 && field(header.get(0)).name().matches("(?s).*[;\t|].*")) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "The values must have commas between them, and the first line has another separator");
        }
        if (header.contains("")) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "The first line must name every field, and has no name for column " + (header.indexOf("") + 1));
        }
        List<Line> lines = new ArrayList<>();
        while (records.hasNext()) {
            Line line = records.next();
            boolean blank = line.cells().size() == 1
                    && Objects.toString(line.cells().get(0), "").isBlank();
            if (blank && header.isEmpty()) {
                lines.add(new Line(line.number(), List.of()));
            } else if (line.cells().size() == header.size()) {
                lines.add(line);
            } else if (!blank) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE,
                        "Line " + line.number() + " has " + line.cells().size() + " values, and the first line has "
                                + header.size() + ". The first line must name the fields, with commas between them");
            }
            checkSize(lines.size(), header.size());
        }
        return new Sheet(header, lines);
    }

    private static final class Cells extends AbstractBaseCsvCallbackHandler<Line> {
        private final List<@Nullable String> cells = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            cells.add(length == 0 && !quoted ? null : new String(buffer, offset, length));
        }

        @Override
        protected Line buildRecord() {
            if (cells.isEmpty()) {
                cells.add(null);
            }
            Line line = new Line(getStartingLineNumber(), new ArrayList<>(cells));
            cells.clear();
            return line;
        }
    }

    String toCsv() {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .quoteStrategy(QuoteStrategies.EMPTY)
                .lineDelimiter(LineDelimiter.LF)
                .build(text)) {
            csv.writeRecord(header);
            lines.forEach(line -> csv.writeRecord(line.cells()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
