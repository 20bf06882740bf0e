package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growable run of UTF-8 bytes. Not thread-safe. */
public final class Utf8Buffer {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 8;

    private byte[] bytes;
    private int size;

    public Utf8Buffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** The array behind the buffer, valid up to {@link #size} and until the next append. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Cuts the content short, or takes in bytes that were written to the array that {@link #reserve} gave. */
    public void setSize(int size) {
        this.size = size;
    }

    public void clear() {
        size = 0;
    }

    /** Makes room for this many more bytes, and returns the array. */
    public byte[] reserve(int more) {
        if (more > bytes.length - size) {
            grow(more);
        }
        return bytes;
    }

    private void grow(int more) {
        long needed = (long) size + more;
        if (needed > MAX_SIZE) {
            throw new SamovarException(ErrorCode.LIMIT, "The text of one batch of rows is larger than 2 GB");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length)));
    }

    public void append(byte value) {
        reserve(1)[size++] = value;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(byte[] source, int start, int end) {
        int length = end - start;
        System.arraycopy(source, start, reserve(length), size, length);
        size += length;
    }

    public void append(String text) {
        append(text.getBytes(UTF_8));
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
