package dev.samovar.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field for the rows of a batch. Immutable, and so safe to share between batches and threads.
 *
 * <p>The typed accessors do not convert. Each serves the types that it lists, and is undefined for a null row. The
 * factories that take arrays do not copy them: the caller gives them up.
 */
public abstract sealed class Column implements Cloneable permits LongColumn, DoubleColumn, ObjectColumn, Utf8Column {
    private final ValueType type;
    private final int size;
    private @Nullable Column sourceText;

    Column(ValueType type, int size) {
        this.type = type;
        this.size = size;
    }

    /** A column of boxed values, each of the type's {@linkplain ValueType#valueClass class} or null. */
    public static Column of(ValueType type, @Nullable Object... values) {
        ColumnBuilder builder = new ColumnBuilder(type, values.length);
        for (Object value : values) {
            builder.append(value);
        }
        return builder.build();
    }

    public static Column repeat(ValueType type, @Nullable Object value, int size) {
        ColumnBuilder builder = new ColumnBuilder(type, 1);
        if (value instanceof String text && type.isText()) {
            builder.appendAsUtf8(text);
        } else {
            builder.append(value);
        }
        return builder.build().select(new int[size], size);
    }

    /** Integers, dates as epoch milliseconds, or booleans as 0 and 1. {@code nulls} is null if there are none. */
    public static Column ofLongs(ValueType type, long[] values, boolean @Nullable [] nulls, int size) {
        if (!type.isStoredAsLong()) {
            throw new IllegalArgumentException(type.label() + " values are not longs");
        }
        return new LongColumn(type, values, nulls, size);
    }

    public static Column ofDoubles(double[] values, boolean @Nullable [] nulls, int size) {
        return new DoubleColumn(values, nulls, size);
    }

    /** Texts as ranges of valid UTF-8, which may lie anywhere in {@code bytes}. A start of -1 marks a null. */
    public static Column ofUtf8(byte[] bytes, int[] starts, int[] ends, int size) {
        return new Utf8Column(ValueType.STRING, bytes, starts, ends, size);
    }

    /**
     * Values from several columns of one type: the i-th is row {@code rows[i]} of {@code columns[sources[i]]}. A column
     * that no value comes from may be null.
     */
    public static Column gather(ValueType type, @Nullable Column[] columns, int[] sources, int[] rows, int count) {
        return Gathering.gather(type, columns, sources, rows, count);
    }

    public final ValueType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** Whether the row has no value. An empty text is a value here, although Kettle's tests treat it as null. */
    public abstract boolean isNull(int row);

    /** The boxed value, of the type's {@linkplain ValueType#valueClass class}, or null. */
    public abstract @Nullable Object get(int row);

    /** An Integer, or a Date or Timestamp as epoch milliseconds, or a Boolean as 0 or 1. */
    public long getLong(int row) {
        throw wrongAccessor("long");
    }

    /** A Number. */
    public double getDouble(int row) {
        throw wrongAccessor("double");
    }

    /** A Boolean. */
    public final boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    /** A String. May decode on each call. */
    public String getString(int row) {
        throw wrongAccessor("String");
    }

    /** A BigNumber. */
    public BigDecimal getDecimal(int row) {
        throw wrongAccessor("BigDecimal");
    }

    /** Points the slice at a String's UTF-8 bytes. If {@link #prefersUtf8}, this costs nothing and all rows lie in one array; otherwise it encodes. */
    public void getUtf8(int row, Utf8Slice into) {
        byte[] bytes = getString(row).getBytes(UTF_8);
        into.set(bytes, 0, bytes.length);
    }

    /** Whether {@link #getUtf8} is cheaper than {@link #getString}. */
    public boolean prefersUtf8() {
        return false;
    }

    /** All texts at once, for a tight loop. Only for a column that {@link #prefersUtf8}. */
    public Utf8Ranges utf8Ranges() {
        throw wrongAccessor("UTF-8");
    }

    /** A new array of what {@link #getLong} gives for each Integer, Date or Boolean; any number for a null. */
    public long[] copyLongs() {
        throw wrongAccessor("longs");
    }

    /** Whether {@link #get} may give a Date that is finer than the milliseconds of {@link #getLong}. */
    public boolean mayHaveFinerDates() {
        return false;
    }

    /** False only if no row is null, which spares a loop the test. */
    public boolean mayHaveNulls() {
        return true;
    }

    /** Whether the row is null or holds a text of no characters. */
    public boolean isNullOrEmpty(int row) {
        return isNull(row);
    }

    /** The first {@code count} of the given rows, in that order. A row may repeat, and -1 gives a null. */
    public final Column select(int[] rows, int count) {
        Column selected = pick(rows, count);
        if (sourceText != null) {
            selected.sourceText = sourceText.select(rows, count);
        }
        return selected;
    }

    /** The text that a lazy conversion read these values from, or null. */
    public final @Nullable Column sourceText() {
        return sourceText;
    }

    /** The same values with the text that they were read from, or without if it is null. */
    public final Column withSourceText(@Nullable Column text) {
        try {
            Column copy = (Column) clone();
            copy.sourceText = text;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Equal values that hold on to no larger buffer. Worth calling on a column that is kept for long. */
    public Column compact() {
        return this;
    }

    /** An estimate of the heap that the values take once {@linkplain #compact compact}. */
    public final long memorySize() {
        return valueBytes() + (sourceText == null ? 0 : sourceText.memorySize());
    }

    abstract long valueBytes();

    abstract Column pick(int[] rows, int count);

    static boolean @Nullable [] pickNulls(boolean @Nullable [] nulls, int[] rows, int count) {
        boolean[] picked = null;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (row < 0 || (nulls != null && nulls[row])) {
                if (picked == null) {
                    picked = new boolean[count];
                }
                picked[i] = true;
            }
        }
        return picked;
    }

    private IllegalStateException wrongAccessor(String wanted) {
        return new IllegalStateException("A column of type " + type.label() + " holds no " + wanted);
    }
}
