package dev.samovar.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import org.jspecify.annotations.Nullable;

/** Texts left in the bytes that they were read from, so that a file can pass through without being decoded. */
final class Utf8Column extends Column {
    final byte[] bytes;
    final int[] starts;
    final int[] ends;

    Utf8Column(ValueType type, byte[] bytes, int[] starts, int[] ends, int size) {
        super(type, size);
        this.bytes = bytes;
        this.starts = starts;
        this.ends = ends;
    }

    @Override
    public boolean isNull(int row) {
        return starts[row] < 0;
    }

    @Override
    public boolean isNullOrEmpty(int row) {
        return starts[row] < 0 || starts[row] == ends[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : getString(row);
    }

    @Override
    public String getString(int row) {
        return new String(bytes, starts[row], ends[row] - starts[row], UTF_8);
    }

    @Override
    public void getUtf8(int row, Utf8Slice into) {
        into.set(bytes, starts[row], ends[row]);
    }

    @Override
    public boolean prefersUtf8() {
        return true;
    }

    @Override
    public Utf8Ranges utf8Ranges() {
        return new Utf8Ranges(bytes, starts, ends);
    }

    @Override
    public Column compact() {
        long used = textBytes();
        if (used >= bytes.length) {
            return this;
        }
        byte[] packed = new byte[(int) used];
        int[] packedStarts = new int[size()];
        int[] packedEnds = new int[size()];
        int position = 0;
        for (int row = 0; row < size(); row++) {
            if (isNull(row)) {
                packedStarts[row] = -1;
            } else {
                int length = ends[row] - starts[row];
                System.arraycopy(bytes, starts[row], packed, position, length);
                packedStarts[row] = position;
                position += length;
                packedEnds[row] = position;
            }
        }
        return new Utf8Column(type(), packed, packedStarts, packedEnds, size());
    }

    @Override
    long valueBytes() {
        return 96 + 8L * size() + Math.min(textBytes(), bytes.length);
    }

    static byte[] allocate(long size) {
        if (size > Integer.MAX_VALUE - 8) {
            throw new SamovarException(ErrorCode.LIMIT, "The text of one batch of rows is larger than 2 GB");
        }
        return new byte[(int) size];
    }

    long textBytes() {
        long total = 0;
        for (int row = 0; row < size(); row++) {
            total += starts[row] < 0 ? 0 : ends[row] - starts[row];
        }
        return total;
    }

    @Override
    Column pick(int[] rows, int count) {
        int[] pickedStarts = new int[count];
        int[] pickedEnds = new int[count];
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (row < 0) {
                pickedStarts[i] = -1;
            } else {
                pickedStarts[i] = starts[row];
                pickedEnds[i] = ends[row];
            }
        }
        return new Utf8Column(type(), bytes, pickedStarts, pickedEnds, count);
    }
}
