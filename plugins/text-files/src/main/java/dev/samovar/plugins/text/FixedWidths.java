package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The places of the fields in a line of fixed layout.
 *
 * @param unit the encoding whose bytes are counted, or null to count characters
 */
record FixedWidths(int[] positions, int[] lengths, @Nullable Charset unit) {
    int count() {
        return positions.length;
    }

    /** Turns one range for each line into one for each field of each line. */
    int[] cut(byte[] bytes, int[] lines, int rows, List<ParsedRows.Problem> problems) {
        int[] cells = new int[2 * rows * count()];
        for (int row = 0; row < rows; row++) {
            int start = lines[2 * row];
            int end = lines[2 * row + 1];
            int[] offsets = Utf8.isAscii(bytes, start, end)
                            && (unit == null || !unit.name().matches("UTF-(16|32).*"))
                    ? null
                    : offsets(bytes, start, end);
            for (int field = 0; field < count(); field++) {
                int from = offset(offsets, end - start, positions[field]);
                int to = offset(offsets, end - start, (long) positions[field] + lengths[field]);
                if (from < 0 || to < 0) {
                    problems.add(new ParsedRows.Problem(
                            row,
                            "",
                            "The field at position " + positions[field]
                                    + " starts or ends in the middle of a character"));
                    from = 0;
                    to = 0;
                }
                cells[2 * (row * count() + field)] = start + from;
                cells[2 * (row * count() + field) + 1] = start + to;
            }
        }
        return cells;
    }

    private static int offset(int @Nullable [] offsets, int length, long position) {
        if (offsets == null) {
            return (int) Math.min(position, length);
        }
        return position < offsets.length ? offsets[(int) position] : length;
    }

    /** For each position in the line, how many bytes of UTF-8 come before it, or -1 inside a character. */
    private int[] offsets(byte[] bytes, int start, int end) {
        int[] offsets = new int[unit == null ? end - start : 4 * (end - start)];
        Arrays.fill(offsets, -1);
        int position = 0;
        for (int at = start; at < end; ) {
            int lead = bytes[at] & 0xFF;
            int length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            offsets[position] = at - start;
            if (unit == null) {
                position += length == 4 ? 2 : 1;
            } else {
                position += unit.equals(UTF_8) ? length : new String(bytes, at, length, UTF_8).getBytes(unit).length;
            }
            at += length;
        }
        return Arrays.copyOf(offsets, position);
    }
}
