package dev.samovar.api.convert;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Writes one field's values as text. A text field is trimmed as its format says. Not thread-safe. */
public final class ValueFormatter {
    private final Field field;
    private final ValueType type;
    private final Trim trim;
    private final @Nullable NumberMask numbers;
    private final @Nullable DateMask dates;
    private final @Nullable TimestampMask timestamps;
    private final Utf8Slice slice = new Utf8Slice();
    private final Utf8Buffer scratch = new Utf8Buffer(32);

    ValueFormatter(Field field, String mask) {
        this.field = field;
        type = field.type();
        trim = field.format().trim();
        numbers = type.isNumeric() ? new NumberMask(field, mask) : null;
        dates = type == ValueType.DATE ? new DateMask(field, mask) : null;
        timestamps = type == ValueType.TIMESTAMP ? new TimestampMask(field, mask) : null;
    }

    /** The text of a row, or null for a null. */
    public @Nullable String format(Column column, int row) {
        return format(column.get(row));
    }

    /** The text of a boxed value of the field's type, or null for a null. */
    public @Nullable String format(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        scratch.clear();
        switch (type) {
            case INTEGER -> requireNonNull(numbers).write((Long) value, scratch);
            case NUMBER -> requireNonNull(numbers).write((Double) value, scratch);
            case BIG_NUMBER -> requireNonNull(numbers).write((BigDecimal) value, scratch);
            case DATE -> requireNonNull(dates).write(((Date) value).getTime(), scratch);
            case TIMESTAMP -> requireNonNull(timestamps).write((Timestamp) value, scratch);
            default -> {
                return formatWithoutMask(value);
            }
        }
        return scratch.toString();
    }

    private String formatWithoutMask(Object value) {
        return switch (type) {
            case STRING, NONE -> trim.apply(value.toString());
            case BOOLEAN -> field.length() >= 3 ? value.toString() : (Boolean) value ? "Y" : "N";
            case BINARY ->
                new String((byte[]) value, FileAccess.charset(field.format().encoding()));
            case INTERNET_ADDRESS -> ((InetAddress) value).getHostAddress();
            default -> value.toString();
        };
    }

    /** Appends the text of a row. A null appends nothing. */
    public void write(Column column, int row, Utf8Buffer out) {
        if (column.isNull(row)) {
            return;
        }
        switch (type) {
            case INTEGER -> requireNonNull(numbers).write(column.getLong(row), out);
            case NUMBER -> requireNonNull(numbers).write(column.getDouble(row), out);
            case BIG_NUMBER -> requireNonNull(numbers).write(column.getDecimal(row), out);
            case DATE -> requireNonNull(dates).write(column.getLong(row), out);
            case STRING, NONE -> {
                column.getUtf8(row, slice);
                int start = Utf8.trimStart(trim, slice.bytes(), slice.start(), slice.end());
                out.append(slice.bytes(), start, Utf8.trimEnd(trim, slice.bytes(), start, slice.end()));
            }
            default -> out.append(requireNonNull(format(column, row)));
        }
    }

    /** A String column of the texts of all rows. This is the fastest way to format many values. */
    public Column formatAll(Column column) {
        int size = column.size();
        if (type.isText() && trim == Trim.NONE) {
            return column;
        }
        if (type.isText() && !column.prefersUtf8()) {
            ColumnBuilder texts = new ColumnBuilder(ValueType.STRING, size);
            for (int row = 0; row < size; row++) {
                texts.appendString(format(column, row));
            }
            return texts.build();
        }
        Utf8Buffer out = new Utf8Buffer(10 * size);
        int[] starts = new int[size];
        int[] ends = new int[size];
        for (int row = 0; row < size; row++) {
            starts[row] = column.isNull(row) ? -1 : out.size();
            write(column, row, out);
            ends[row] = out.size();
        }
        return Column.ofUtf8(out.bytes(), starts, ends, size);
    }
}
