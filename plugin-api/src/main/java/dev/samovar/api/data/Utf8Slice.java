package dev.samovar.api.data;

/** A reusable window on UTF-8 bytes that belong to a column. Read the bytes; never change them. */
public final class Utf8Slice {
    private byte[] bytes = new byte[0];
    private int start;
    private int end;

    void set(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    /** The position after the last byte. */
    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }
}
