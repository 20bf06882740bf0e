package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.InputStream;

/** Cuts a text file into chunks that end at a line end. Such a line end may turn out to be inside a cell. */
final class ChunkReader {
    static final String LIMIT_VARIABLE = "SAMOVAR_MAX_ROW_MB";

    private static final int FIRST_SIZE = 8 << 10;
    private static final int FULL_SIZE = 256 << 10;

    private final InputStream in;
    private final TextEncoding encoding;
    private final int rowLimit;
    private Chunk rest = new Chunk(new byte[0], 0, 0, false);
    private int size = FIRST_SIZE;
    private long bytesRead;

    ChunkReader(InputStream raw, TextEncoding configured, Variables variables) throws IOException {
        TextEncoding.Opened opened = configured.open(raw);
        encoding = opened.encoding();
        boolean plain = encoding.charset().equals(UTF_8) && !encoding.lenient();
        in = plain ? opened.bytes() : new Utf8Transcoder(opened.bytes(), encoding.decoder());
        rowLimit = rowLimit(variables.get(LIMIT_VARIABLE, "32"));
    }

    private static int rowLimit(String megabytes) {
        try {
            return Math.max(1, Math.min(900, Integer.parseInt(megabytes.strip()))) << 20;
        } catch (NumberFormatException e) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, LIMIT_VARIABLE + " must be a whole number", e);
        }
    }

    TextEncoding encoding() {
        return encoding;
    }

    /** The most bytes that one row may have. */
    int rowLimit() {
        return rowLimit;
    }

    long bytesRead() {
        return bytesRead;
    }

    /** The next chunk. Not to be called after the last one. A line longer than a chunk comes in several. */
    Chunk next() throws IOException {
        int kept = rest.length();
        byte[] bytes = new byte[kept + size];
        System.arraycopy(rest.bytes(), rest.start(), bytes, 0, kept);
        int read = in.readNBytes(bytes, kept, size);
        bytesRead += read;
        int filled = kept + read;
        if (read < size) {
            return new Chunk(bytes, 0, filled, true);
        }
        size = Math.min(FULL_SIZE, 4 * size);
        int end = afterLastLine(bytes, filled);
        rest = new Chunk(bytes, end, filled, false);
        return new Chunk(bytes, 0, end, false);
    }

    // A carriage return in the last place does not count: its line feed may follow.
    private static int afterLastLine(byte[] bytes, int filled) {
        for (int i = filled - 1; i >= 0; i--) {
            if (bytes[i] == '\n' || (bytes[i] == '\r' && i < filled - 1)) {
                return i + 1;
            }
        }
        return filled - 1;
    }
}
