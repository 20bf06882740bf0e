package dev.samovar.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a {@link RowStore}, as UTF-8, with all those of a row side by side. A row's first ints hold the number of
 * its chunk of bytes, where in that it starts, and where each text ends; the end of a null is inverted.
 */
final class StoredTexts {
    private static final int HEADER = 2;

    private final int slots;
    /** The texts that UTF-8 cannot hold, because they have half of a surrogate pair. */
    private final Map<Long, String> malformed = new HashMap<>();

    private byte[][] chunks = new byte[0][];
    private int chunkCount;
    private long memorySize;
    private int longestRow;

    @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the reads that warm the cache.
    private int touched;

    StoredTexts(int slots) {
        this.slots = slots;
    }

    int slots() {
        return slots;
    }

    int intsPerRow() {
        return slots == 0 ? 0 : HEADER + slots;
    }

    long memorySize() {
        return memorySize;
    }

    int longestRow() {
        return longestRow;
    }

    /** A slot whose column is null holds nulls. */
    void write(@Nullable Column[] given, int firstRow, int count, int[] cells, int stride) {
        if (slots == 0) {
            return;
        }
        Utf8Column[] columns = new Utf8Column[slots];
        long total = 0;
        for (int slot = 0; slot < slots; slot++) {
            Column column = given[slot];
            columns[slot] = column instanceof Utf8Column utf8 ? utf8 : encode(column, slot, firstRow, count);
            total += columns[slot].textBytes();
        }
        // One spare byte lets the end of any row be touched.
        byte[] chunk = Utf8Column.allocate(total + 1);
        pack(columns, count, chunk, cells, stride);
        if (chunkCount == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * chunkCount + 1);
        }
        chunks[chunkCount++] = chunk;
        memorySize += 24 + total;
    }

    private void pack(Utf8Column[] columns, int count, byte[] chunk, int[] cells, int stride) {
        for (int row = 0, at = 0, position = 0; row < count; row++, at += stride) {
            cells[at] = chunkCount;
            cells[at + 1] = position;
            for (int slot = 0; slot < columns.length; slot++) {
                Utf8Column column = columns[slot];
                int start = column.starts[row];
                if (start >= 0) {
                    int length = column.ends[row] - start;
                    System.arraycopy(column.bytes, start, chunk, position, length);
                    position += length;
                }
                cells[at + HEADER + slot] = position ^ (start >> 31);
            }
            longestRow = Math.max(longestRow, position - cells[at + 1]);
        }
    }

    private Utf8Column encode(@Nullable Column column, int slot, int firstRow, int count) {
        ColumnBuilder encoded = new ColumnBuilder(ValueType.STRING, count);
        for (int row = 0; row < count; row++) {
            String text = column == null ? null : (String) column.get(row);
            if (text == null) {
                encoded.appendNull();
            } else if (hasLoneSurrogate(text)) {
                malformed.put((long) (firstRow + row) * slots + slot, text);
                memorySize += 128 + 2L * text.length();
                encoded.appendNull();
            } else {
                byte[] bytes = text.getBytes(UTF_8);
                encoded.appendUtf8(bytes, 0, bytes.length);
            }
        }
        return (Utf8Column) encoded.build();
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }

    /** One column for each slot, of the rows that were copied to {@code cells}, which this overwrites. */
    Column[] read(int[] cells, int stride, int[] rows, int first, int count) {
        Column[] columns = new Column[slots];
        if (slots == 0) {
            return columns;
        }
        byte[] bytes = Utf8Column.allocate(measure(cells, stride, count));
        copy(cells, stride, count, bytes);
        for (int slot = 0; slot < slots; slot++) {
            Column column = column(bytes, cells, stride, count, slot);
            columns[slot] = malformed.isEmpty() ? column : withMalformed(column, slot, rows, first);
        }
        return columns;
    }

    private static Column column(byte[] bytes, int[] cells, int stride, int count, int slot) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int row = 0, at = 0; row < count; row++, at += stride) {
            int shift = cells[at];
            int end = cells[at + HEADER + slot];
            starts[row] = (position(cells[at + HEADER + slot - 1]) + shift) | (end >> 31);
            ends[row] = position(end) + shift;
        }
        return new Utf8Column(ValueType.STRING, bytes, starts, ends, count);
    }

    /** How many bytes the rows have. Touching them here lets the processor wait for many rows at once. */
    private long measure(int[] cells, int stride, int count) {
        long total = 0;
        int sum = 0;
        for (int row = 0, at = 0; row < count; row++, at += stride) {
            byte[] chunk = chunks[cells[at]];
            int start = cells[at + 1];
            int end = position(cells[at + HEADER + slots - 1]);
            sum += chunk[start] + chunk[end];
            total += end - start;
        }
        touched = sum;
        return total;
    }

    /** Leaves, in place of each row's chunk number, how far its bytes have moved. */
    private void copy(int[] cells, int stride, int count, byte[] bytes) {
        for (int row = 0, at = 0, position = 0; row < count; row++, at += stride) {
            int start = cells[at + 1];
            int length = position(cells[at + HEADER + slots - 1]) - start;
            System.arraycopy(chunks[cells[at]], start, bytes, position, length);
            cells[at] = position - start;
            position += length;
        }
    }

    private static int position(int end) {
        return end ^ (end >> 31);
    }

    private Column withMalformed(Column column, int slot, int[] rows, int first) {
        ColumnBuilder mended = new ColumnBuilder(ValueType.STRING, column.size());
        for (int row = 0; row < column.size(); row++) {
            String text = malformed.get((long) rows[first + row] * slots + slot);
            mended.append(text == null ? column.get(row) : text);
        }
        return mended.build();
    }
}
