package dev.samovar.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of one column. Not thread-safe. The typed methods mirror {@link Column}'s accessors and do not
 * convert. Texts stay bytes for as long as every one of them is given as bytes.
 */
public final class ColumnBuilder {
    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};
    private static final Object[] NO_OBJECTS = {};
    private static final int[] NO_INTS = {};
    private static final byte[] NO_BYTES = {};

    private final ValueType type;
    private int capacity;
    private int size;

    private long[] longs = NO_LONGS;
    private double[] doubles = NO_DOUBLES;
    private boolean @Nullable [] nulls;
    private int @Nullable [] extraNanos;
    private @Nullable Object[] objects = NO_OBJECTS;

    private boolean utf8;
    private byte[] bytes = NO_BYTES;
    private int[] starts = NO_INTS;
    private int[] ends = NO_INTS;
    private int byteCount;

    /** {@code expectedSize} is only a hint. */
    public ColumnBuilder(ValueType type, int expectedSize) {
        this.type = type;
        this.capacity = Math.max(1, expectedSize);
        this.utf8 = type.isText();
    }

    public ValueType type() {
        return type;
    }

    public int size() {
        return size;
    }

    public void appendNull() {
        if (utf8) {
            appendRange(-1, 0);
        } else if (type.isStoredAsLong() || type == ValueType.NUMBER) {
            if (type == ValueType.NUMBER) {
                appendDouble(0);
            } else {
                appendLong(0);
            }
            if (nulls == null) {
                nulls = new boolean[capacity];
            }
            nulls[size - 1] = true;
        } else {
            appendObject(null);
        }
    }

    public void appendLong(long value) {
        if (size >= longs.length) {
            require(type.isStoredAsLong(), "a long");
            longs = Arrays.copyOf(longs, grow());
        }
        longs[size++] = value;
    }

    public void appendBoolean(boolean value) {
        appendLong(value ? 1 : 0);
    }

    public void appendDouble(double value) {
        if (size >= doubles.length) {
            require(type == ValueType.NUMBER, "a double");
            doubles = Arrays.copyOf(doubles, grow());
        }
        doubles[size++] = value;
    }

    public void appendString(@Nullable String value) {
        require(type.isText(), "a String");
        if (value == null) {
            appendNull();
            return;
        }
        if (utf8) {
            decodeTexts();
        }
        appendObject(value);
    }

    /** Like {@link #appendString}, but keeps the column in bytes, which later steps and writers work on faster. */
    public void appendAsUtf8(@Nullable String value) {
        if (value == null || !utf8 || hasLoneSurrogate(value)) {
            appendString(value);
        } else {
            byte[] encoded = value.getBytes(UTF_8);
            appendUtf8(encoded, 0, encoded.length);
        }
    }

    /** Whether the text has half of a surrogate pair, which UTF-8 cannot hold. */
    public static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }

    /** Copies a text given as valid UTF-8. */
    public void appendUtf8(byte[] source, int start, int end) {
        int length = end - start;
        if (!utf8) {
            appendString(new String(source, start, length, UTF_8));
            return;
        }
        if (length > bytes.length - byteCount) {
            long wanted = Math.max((long) byteCount + length, Math.max(2L * bytes.length, 8L * capacity));
            bytes = Arrays.copyOf(bytes, (int) Math.min(wanted, Integer.MAX_VALUE - 8));
        }
        System.arraycopy(source, start, bytes, byteCount, length);
        appendRange(byteCount, byteCount + length);
        byteCount += length;
    }

    /** Appends a boxed value, which must be null or of the type's {@linkplain ValueType#valueClass class}. */
    public void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
            return;
        }
        if (!type.valueClass().isInstance(value)) {
            throw new SamovarException(
                    ErrorCode.CONVERSION,
                    "A field of type " + type.label() + " cannot hold the "
                            + value.getClass().getName() + " '" + value + "'");
        }
        switch (type) {
            case INTEGER -> appendLong((Long) value);
            case NUMBER -> appendDouble((Double) value);
            case DATE -> {
                appendLong(((Date) value).getTime());
                if (value instanceof Timestamp exact) {
                    keepNanos(exact.getNanos() % 1_000_000);
                }
            }
            case BOOLEAN -> appendBoolean((Boolean) value);
            case STRING, NONE -> appendString((String) value);
            default -> appendObject(value);
        }
    }

    /** Copies one value from a column of the same type. */
    public void appendFrom(Column source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (source instanceof LongColumn column) {
            appendLong(column.values[row]);
            if (column.extraNanos != null) {
                keepNanos(column.extraNanos[row]);
            }
        } else if (source instanceof Utf8Column column) {
            appendUtf8(column.bytes, column.starts[row], column.ends[row]);
        } else if (source instanceof DoubleColumn column) {
            appendDouble(column.values[row]);
        } else {
            append(source.get(row));
        }
    }

    /** Hands over the values so far, and starts again empty. */
    public Column build() {
        Column column;
        if (utf8) {
            column = new Utf8Column(type, bytes, starts, ends, size);
        } else if (type.isStoredAsLong()) {
            column = new LongColumn(
                    type, longs, nulls, extraNanos == null ? null : Arrays.copyOf(extraNanos, size), size);
        } else if (type == ValueType.NUMBER) {
            column = new DoubleColumn(doubles, nulls, size);
        } else {
            column = new ObjectColumn(type, objects, size);
        }
        capacity = Math.max(1, size);
        size = 0;
        longs = NO_LONGS;
        doubles = NO_DOUBLES;
        objects = NO_OBJECTS;
        nulls = null;
        extraNanos = null;
        dropBytes();
        utf8 = type.isText();
        return column;
    }

    private void keepNanos(int nanos) {
        if (nanos != 0) {
            if (extraNanos == null || extraNanos.length < size) {
                extraNanos = Arrays.copyOf(extraNanos == null ? NO_INTS : extraNanos, capacity);
            }
            extraNanos[size - 1] = nanos;
        }
    }

    private void appendObject(@Nullable Object value) {
        if (size >= objects.length) {
            objects = Arrays.copyOf(objects, grow());
        }
        objects[size++] = value;
    }

    private void appendRange(int start, int end) {
        if (size >= starts.length) {
            starts = Arrays.copyOf(starts, grow());
            ends = Arrays.copyOf(ends, capacity);
        }
        starts[size] = start;
        ends[size++] = end;
    }

    // Strings are not encoded instead, because a lone surrogate would not survive that.
    private void decodeTexts() {
        Column texts = new Utf8Column(type, bytes, starts, ends, size);
        objects = new Object[capacity];
        for (int row = 0; row < size; row++) {
            objects[row] = texts.get(row);
        }
        dropBytes();
        utf8 = false;
    }

    private void dropBytes() {
        bytes = NO_BYTES;
        starts = NO_INTS;
        ends = NO_INTS;
        byteCount = 0;
    }

    private int grow() {
        if (size >= capacity) {
            capacity = 2 * size;
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, capacity);
            }
        }
        return capacity;
    }

    private void require(boolean fits, String given) {
        if (!fits) {
            throw new IllegalStateException("A column of type " + type.label() + " cannot take " + given);
        }
    }
}
