package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import java.util.Arrays;

/** Decides when a cell needs enclosures, and adds them. Immutable. */
final class Quoting {
    private final byte[] separator;
    private final byte[] enclosure;
    private final boolean automatic;
    private final boolean forFile;
    private final boolean[] suspicious = new boolean[256];

    /**
     * @param automatic whether a cell that holds the separator or the enclosure is enclosed
     * @param forFile whether that goes for a line break too, and for cells that are not text
     */
    Quoting(String separator, String enclosure, boolean automatic, boolean forFile) {
        this.forFile = forFile;
        this.separator = separator.getBytes(UTF_8);
        this.enclosure = enclosure.getBytes(UTF_8);
        this.automatic = automatic && !enclosure.isEmpty();
        if (this.automatic) {
            suspicious['\n'] = forFile;
            suspicious['\r'] = forFile;
            suspicious[this.enclosure[0] & 0xFF] = true;
            if (!separator.isEmpty()) {
                suspicious[this.separator[0] & 0xFF] = true;
            }
        }
    }

    /** Appends a cell. An empty one is never enclosed. */
    void append(byte[] bytes, int start, int end, boolean forced, Utf8Buffer out) {
        if (start < end && (forced || (automatic && needsEnclosures(bytes, start, end)))) {
            appendEnclosed(bytes, start, end, out);
        } else {
            out.append(bytes, start, end);
        }
    }

    /** Encloses the cell that ends the buffer, if it needs that. */
    void protect(int start, Utf8Buffer out) {
        if (automatic && forFile && needsEnclosures(out.bytes(), start, out.size())) {
            byte[] cell = Arrays.copyOfRange(out.bytes(), start, out.size());
            out.setSize(start);
            appendEnclosed(cell, 0, cell.length, out);
        }
    }

    private boolean needsEnclosures(byte[] bytes, int start, int end) {
        for (int i = start; i < end; i++) {
            if (suspicious[bytes[i] & 0xFF]
                    && (bytes[i] == '\n'
                            || bytes[i] == '\r'
                            || Utf8.matchesAt(bytes, i, end, enclosure)
                            || (separator.length > 0 && Utf8.matchesAt(bytes, i, end, separator)))) {
                return true;
            }
        }
        return false;
    }

    private void appendEnclosed(byte[] bytes, int start, int end, Utf8Buffer out) {
        out.append(enclosure);
        int from = start;
        int found;
        while (enclosure.length > 0 && (found = Utf8.indexOf(bytes, from, end, enclosure)) >= 0) {
            out.append(bytes, from, found + enclosure.length);
            out.append(enclosure);
            from = found + enclosure.length;
        }
        out.append(bytes, from, end);
        out.append(enclosure);
    }
}
