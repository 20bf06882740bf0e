package dev.samovar.api.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows kept in memory to be fetched in any order, as a sort or a lookup does. A row's values lie side by side, so
 * fetching it costs a few cache misses, not a few for each field. Rows are numbered from 0 as they are appended. One
 * thread appends; once it has stopped, any number may gather.
 */
public final class RowStore {
    // Each loop over rows has a method to itself: the JIT compiles those sooner, and only once.

    private static final int PAGE_INTS = 1 << 16;
    private static final int FETCH_ROWS = 128;
    private static final int BATCH_BYTES = 1 << 18;
    private static final int LARGEST_BATCH_BYTES = 1 << 25;

    private final Schema schema;
    private final StoredTexts texts;
    /** For each field, the position of its number in a row's ints, or its slot among the texts or the objects. */
    private final int[] places;
    /** For each field, the slot of the text that it was lazily converted from, or -1. */
    private final int[] sourceSlots;

    private final int nullsAt;
    private final int stride;
    private final int objectsPerRow;
    private final int pageShift;
    private int[][] pages = new int[0][];
    private @Nullable Object[] objects = new Object[0];
    /** By field and row, for the few Dates that are finer than a millisecond. An array may end early. */
    private final Map<Integer, int[]> extraNanos = new HashMap<>();

    private long pageBytes;
    private long objectBytes;
    private int size;

    /** A store for rows like those of {@code sample}, which is not appended. */
    public RowStore(Batch sample) {
        schema = sample.schema();
        places = new int[schema.size()];
        sourceSlots = new int[schema.size()];
        int textCount = 0;
        int objectCount = 0;
        for (int field = 0; field < places.length; field++) {
            sourceSlots[field] = sample.column(field).sourceText() == null ? -1 : textCount++;
            if (schema.field(field).type().isText()) {
                places[field] = textCount++;
            } else if (!isNumber(field)) {
                places[field] = objectCount++;
            }
        }
        texts = new StoredTexts(textCount);
        objectsPerRow = objectCount;
        nullsAt = texts.intsPerRow();
        int ints = nullsAt + places.length / Integer.SIZE + 1;
        for (int field = 0; field < places.length; field++) {
            if (isNumber(field)) {
                places[field] = ints;
                ints += 2;
            }
        }
        stride = ints;
        pageShift = Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(1, PAGE_INTS / stride)));
    }

    private boolean isNumber(int field) {
        ValueType type = schema.field(field).type();
        return type.isStoredAsLong() || type == ValueType.NUMBER;
    }

    public int size() {
        return size;
    }

    /** The heap that the store takes. */
    public long memorySize() {
        return pageBytes + objectBytes + 4L * objects.length + texts.memorySize();
    }

    /** How many rows to gather at a time, so that batches of wide rows stay small. */
    public int batchRows() {
        long average = 4L * stride + (objectBytes + texts.memorySize()) / Math.max(1, size);
        long rows = Math.min(BATCH_BYTES / average, LARGEST_BATCH_BYTES / (1L + texts.longestRow()));
        return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, rows));
    }

    /** Copies the rows of a batch with the sample's types. */
    public void append(Batch batch) {
        int count = batch.size();
        int[] cells = new int[Math.multiplyExact(count, stride)];
        @Nullable Column[] textColumns = new Column[texts.slots()];
        if ((long) (size + count) * objectsPerRow > objects.length) {
            objects = Arrays.copyOf(objects, Math.toIntExact((size + size / 2L + count) * objectsPerRow));
        }
        for (int field = 0; field < places.length; field++) {
            Column column = batch.column(field);
            if (column.sourceText() == null) {
                sourceSlots[field] = -1;
            } else if (sourceSlots[field] >= 0) {
                textColumns[sourceSlots[field]] = column.sourceText();
            }
            if (column.type().isText()) {
                textColumns[places[field]] = column;
            } else if (isNumber(field)) {
                writeNumbers(column, field, cells);
            } else {
                for (int row = 0; row < count; row++) {
                    objects[(size + row) * objectsPerRow + places[field]] = column.get(row);
                }
                objectBytes += column.valueBytes();
            }
        }
        texts.write(textColumns, size, count, cells, stride);
        keep(cells, count);
    }

    private void writeNumbers(Column column, int field, int[] cells) {
        int count = column.size();
        boolean[] nulls;
        if (column instanceof LongColumn longs) {
            for (int row = 0, at = places[field]; row < count; row++, at += stride) {
                put(cells, at, longs.values[row]);
            }
            keepNanos(longs, field);
            nulls = longs.nulls;
        } else {
            DoubleColumn doubles = (DoubleColumn) column;
            for (int row = 0, at = places[field]; row < count; row++, at += stride) {
                put(cells, at, Double.doubleToRawLongBits(doubles.values[row]));
            }
            nulls = doubles.nulls;
        }
        for (int row = 0; nulls != null && row < count; row++) {
            cells[row * stride + nullsAt + field / Integer.SIZE] |= nulls[row] ? 1 << field : 0;
        }
    }

    private void keepNanos(LongColumn dates, int field) {
        if (dates.extraNanos != null) {
            int[] kept = extraNanos.getOrDefault(field, new int[0]);
            if (kept.length < size + dates.size()) {
                pageBytes -= 4L * kept.length;
                kept = Arrays.copyOf(kept, size + size / 2 + dates.size());
                pageBytes += 4L * kept.length;
                extraNanos.put(field, kept);
            }
            System.arraycopy(dates.extraNanos, 0, kept, size, dates.size());
        }
    }

    private void keep(int[] cells, int count) {
        int pageRows = 1 << pageShift;
        for (int done = 0; done < count; ) {
            int page = size >>> pageShift;
            int used = size & (pageRows - 1);
            int taken = Math.min(count - done, pageRows - used);
            if (page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page + 1);
            }
            int[] old = used == 0 ? new int[0] : pages[page];
            if (old.length < (used + taken) * stride) {
                // Only the first page grows, which keeps a few rows cheap.
                int rows = page > 0 ? pageRows : Math.min(pageRows, 2 * used + taken);
                pages[page] = Arrays.copyOf(old, rows * stride);
                pageBytes += 4L * (rows * stride - old.length);
            }
            System.arraycopy(cells, done * stride, pages[page], used * stride, taken * stride);
            done += taken;
            size += taken;
        }
    }

    /** The rows from {@code start} up to {@code end}. */
    public Batch slice(int start, int end) {
        int[] rows = new int[end - start];
        Arrays.setAll(rows, i -> start + i);
        return gather(rows, 0, rows.length);
    }

    /** The rows whose numbers are in {@code rows}, from {@code start} up to {@code end}. A row may repeat. */
    public Batch gather(int[] rows, int start, int end) {
        int count = end - start;
        int[] cells = new int[count * stride];
        for (int done = 0; done < count; done += FETCH_ROWS) {
            int block = Math.min(FETCH_ROWS, count - done);
            cells[done * stride] = touch(rows, start + done, block);
            fetch(rows, start + done, block, cells, done * stride);
        }
        Column[] textColumns = texts.read(cells, stride, rows, start, count);
        int[] anyNull = new int[places.length / Integer.SIZE + 1];
        for (int word = 0; word < anyNull.length; word++) {
            anyNull[word] = union(cells, nullsAt + word);
        }
        Column[] columns = new Column[places.length];
        for (int field = 0; field < columns.length; field++) {
            ValueType type = schema.field(field).type();
            Column column;
            if (type.isText()) {
                column = textColumns[places[field]];
            } else if (isNumber(field)) {
                boolean[] nulls =
                        (anyNull[field / Integer.SIZE] & 1 << field) == 0 ? null : readNulls(cells, count, field);
                column = type == ValueType.NUMBER
                        ? new DoubleColumn(readDoubles(cells, count, places[field]), nulls, count)
                        : new LongColumn(
                                type,
                                readLongs(cells, count, places[field]),
                                nulls,
                                readNanos(rows, start, count, field),
                                count);
            } else {
                column = new ObjectColumn(type, readObjects(rows, start, count, places[field]), count);
            }
            columns[field] = sourceSlots[field] < 0 ? column : column.withSourceText(textColumns[sourceSlots[field]]);
        }
        return Batch.of(schema, count, columns);
    }

    /** A pass with next to no work in it lets the processor wait for many rows at once. The result means nothing. */
    private int touch(int[] rows, int start, int count) {
        int mask = (1 << pageShift) - 1;
        int sum = 0;
        for (int i = start; i < start + count; i++) {
            int[] page = pages[rows[i] >>> pageShift];
            int at = (rows[i] & mask) * stride;
            sum += page[at] + page[at + stride - 1];
        }
        return sum;
    }

    private void fetch(int[] rows, int start, int count, int[] cells, int firstCell) {
        int mask = (1 << pageShift) - 1;
        for (int i = 0; i < count; i++) {
            int row = rows[start + i];
            System.arraycopy(pages[row >>> pageShift], (row & mask) * stride, cells, firstCell + i * stride, stride);
        }
    }

    private int union(int[] cells, int place) {
        int bits = 0;
        for (int at = place; at < cells.length; at += stride) {
            bits |= cells[at];
        }
        return bits;
    }

    private boolean[] readNulls(int[] cells, int count, int field) {
        boolean[] nulls = new boolean[count];
        for (int row = 0, at = nullsAt + field / Integer.SIZE; row < count; row++, at += stride) {
            nulls[row] = (cells[at] & 1 << field) != 0;
        }
        return nulls;
    }

    private long[] readLongs(int[] cells, int count, int place) {
        long[] values = new long[count];
        for (int row = 0, at = place; row < count; row++, at += stride) {
            values[row] = get(cells, at);
        }
        return values;
    }

    private int @Nullable [] readNanos(int[] rows, int start, int count, int field) {
        int[] kept = extraNanos.get(field);
        if (kept == null) {
            return null;
        }
        int[] nanos = new int[count];
        for (int i = 0; i < count; i++) {
            nanos[i] = rows[start + i] < kept.length ? kept[rows[start + i]] : 0;
        }
        return nanos;
    }

    private double[] readDoubles(int[] cells, int count, int place) {
        double[] values = new double[count];
        for (int row = 0, at = place; row < count; row++, at += stride) {
            values[row] = Double.longBitsToDouble(get(cells, at));
        }
        return values;
    }

    private @Nullable Object[] readObjects(int[] rows, int start, int count, int slot) {
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = objects[rows[start + i] * objectsPerRow + slot];
        }
        return values;
    }

    private static void put(int[] cells, int at, long value) {
        cells[at] = (int) value;
        cells[at + 1] = (int) (value >>> 32);
    }

    private static long get(int[] cells, int at) {
        return (cells[at] & 0xFFFFFFFFL) | (long) cells[at + 1] << 32;
    }
}
