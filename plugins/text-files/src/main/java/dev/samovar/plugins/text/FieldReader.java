package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Trim;
import dev.samovar.api.error.SamovarException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the column of one field from the cells of many rows. Not thread-safe. */
final class FieldReader {
    private final Field field;
    private final ValueParser parser;
    private final boolean verbatim;
    private final boolean emptyIsNull;
    private final boolean keepsSource;
    private final boolean emptyHasValue;
    private final byte[] nullText;

    private FieldReader(
            Field field, ValueParser parser, @Nullable String nullIf, boolean lazy, Conversions conversions) {
        boolean hasRules = nullIf != null;
        nullText = (nullIf == null ? "" : nullIf).getBytes(UTF_8);
        this.field = field;
        this.parser = parser;
        boolean text = field.type().isText();
        verbatim = text && !hasRules;
        emptyIsNull = conversions.emptyIsNull();
        keepsSource = lazy && !text;
        emptyHasValue = hasRules && (!emptyIsNull || hasDefault());
    }

    /** As CSV input reads a cell. A lazy field keeps the text that it was read from. */
    static FieldReader plain(Field field, boolean lazy, Conversions conversions) {
        return new FieldReader(field, conversions.fileParser(field), null, lazy, conversions);
    }

    /** As Text file input reads a cell. */
    static FieldReader withNullRules(Field field, String nullIf, String ifNull, Conversions conversions) {
        ValueParser parser = conversions
                .fileParser(field)
                .withNullRules(nullIf, ifNull, field.format().trim());
        return new FieldReader(field, parser, nullIf, false, conversions);
    }

    private boolean hasDefault() {
        try {
            return parser.parse((String) null) != null;
        } catch (SamovarException e) {
            // The default does not convert. That is an error in the rows that need it.
            return true;
        }
    }

    /** Reads the cells whose start and end are at {@code first}, {@code first + stride} and so on; none if it is negative. */
    Column read(byte[] bytes, int[] cells, int first, int stride, int rows, List<ParsedRows.Problem> problems) {
        if (first < 0) {
            return Column.repeat(field.type(), null, rows);
        }
        if (verbatim) {
            return texts(bytes, cells, first, stride, rows, field.format().trim());
        }
        ColumnBuilder values = new ColumnBuilder(field.type(), rows);
        while (values.size() < rows) {
            try {
                convert(bytes, cells, first, stride, rows, values);
            } catch (SamovarException e) {
                problems.add(new ParsedRows.Problem(values.size(), field.name(), e.getMessage()));
                values.appendNull();
            }
        }
        Column column = values.build();
        return keepsSource ? column.withSourceText(texts(bytes, cells, first, stride, rows, Trim.NONE)) : column;
    }

    private void convert(byte[] bytes, int[] cells, int first, int stride, int rows, ColumnBuilder values) {
        for (int row = values.size(); row < rows; row++) {
            int start = cells[first + row * stride];
            int end = cells[first + row * stride + 1];
            if (start < end && !(end - start == nullText.length && Utf8.matchesAt(bytes, start, end, nullText))) {
                parser.parse(bytes, start, end, values);
            } else if (emptyHasValue) {
                values.append(parser.parse((String) null));
            } else {
                values.appendNull();
            }
        }
    }

    private Column texts(byte[] bytes, int[] cells, int first, int stride, int rows, Trim trim) {
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        for (int row = 0; row < rows; row++) {
            int start = cells[first + row * stride];
            int end = cells[first + row * stride + 1];
            starts[row] = start == end && emptyIsNull ? -1 : start;
            ends[row] = end;
        }
        for (int row = 0; trim != Trim.NONE && row < rows; row++) {
            if (starts[row] >= 0) {
                starts[row] = Utf8.trimStart(trim, bytes, starts[row], ends[row]);
                ends[row] = Utf8.trimEnd(trim, bytes, starts[row], ends[row]);
            }
        }
        return Column.ofUtf8(bytes, starts, ends, rows);
    }
}
