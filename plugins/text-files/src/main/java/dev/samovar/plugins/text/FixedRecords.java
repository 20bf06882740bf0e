package dev.samovar.plugins.text;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.TextEncoding;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;

/** Cuts a file into records of a fixed number of bytes, and gives their fields as UTF-8. */
final class FixedRecords {
    private final String place;
    private final java.io.PushbackInputStream in;
    private final TextEncoding encoding;
    private final CharsetDecoder decoder;
    private final boolean keepsAscii;
    private final int[] widths;
    private final boolean lineEnds;
    private final byte[] record;
    private final int[] cells;
    private final int maxRows;
    private Utf8Buffer text = new Utf8Buffer(0);
    private long count;

    FixedRecords(String place, TextEncoding.Opened opened, int[] widths, boolean lineEnds) {
        this.place = place;
        this.widths = widths;
        this.lineEnds = lineEnds;
        record = new byte[Arrays.stream(widths).sum()];
        in = new java.io.PushbackInputStream(new BufferedInputStream(opened.bytes(), 1 << 16), record.length + 1);
        encoding = opened.encoding();
        decoder = encoding.decoder();
        keepsAscii = "a\n".equals(new String(new byte[] {'a', '\n'}, encoding.charset()));
        maxRows = Math.max(1, Math.min(Batch.TARGET_ROWS, (1 << 20) / record.length));
        cells = new int[2 * widths.length * maxRows];
    }

    void skipHeader() throws IOException {
        nextRecord();
    }

    /** Reads some records, and returns how many. */
    int read() throws IOException {
        text = new Utf8Buffer(Math.max(1 << 10, text.size()));
        int rows = 0;
        int slot = 0;
        for (int length; rows < maxRows && (length = nextRecord()) > 0; rows++) {
            int start = 0;
            for (int width : widths) {
                int end = Math.min(length, start + width);
                cells[slot++] = text.size();
                append(start, end);
                cells[slot++] = text.size();
                start = end;
            }
        }
        return rows;
    }

    private void append(int start, int end) {
        try {
            if (keepsAscii && Utf8.isAscii(record, start, end)) {
                text.append(record, start, end);
            } else {
                text.append(decoder.decode(ByteBuffer.wrap(record, start, end - start))
                        .toString());
            }
        } catch (CharacterCodingException e) {
            throw encoding.readFailure(place + ", record " + count, e);
        }
    }

    /** Returns the length of the record: less than the full one if its line is short, and 0 at the end. */
    private int nextRecord() throws IOException {
        int next = lineEnds ? skipLineEnds() : 0;
        int length = next < 0 ? 0 : in.readNBytes(record, 0, record.length);
        count += length > 0 ? 1 : 0;
        // Editors strip the spaces at the end of a line, and add a line end to the last.
        for (int i = 0; keepsAscii && (lineEnds || length < record.length) && i < length; i++) {
            if (isLineEnd(record[i])) {
                in.unread(record, i, lineEnds ? length - i : 0);
                return i;
            }
        }
        if (lineEnds && keepsAscii && length > 0) {
            skipRestOfLine();
        }
        return length;
    }

    private int skipLineEnds() throws IOException {
        int next = in.read();
        while (isLineEnd(next)) {
            next = in.read();
        }
        if (next >= 0) {
            in.unread(next);
        }
        return next;
    }

    private void skipRestOfLine() throws IOException {
        int next = in.read();
        while (next == ' ') {
            next = in.read();
        }
        if (next >= 0 && !isLineEnd(next)) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    place + ", record " + count + ": The line is longer than the " + record.length
                            + " bytes of the fields. Widths count bytes, and an accented letter may take several");
        }
    }

    private static boolean isLineEnd(int value) {
        return value == '\n' || value == '\r';
    }

    byte[] text() {
        return text.bytes();
    }

    /** The start and end of each field of each record. */
    int[] cells() {
        return cells;
    }

    /** The records so far, with the header. */
    long count() {
        return count;
    }
}
