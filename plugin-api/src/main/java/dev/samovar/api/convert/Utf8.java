package dev.samovar.api.convert;

import dev.samovar.api.data.Trim;

/** Operations on ranges of valid UTF-8 that give what {@link String}'s would, without decoding. */
public final class Utf8 {
    private Utf8() {}

    /** Where the range starts once {@code trim} has taken white space off its left. */
    public static int trimStart(Trim trim, byte[] bytes, int start, int end) {
        int position = start;
        if (trim.left()) {
            while (position < end && isSpaceAt(bytes, position)) {
                position += bytes[position] < 0 ? 3 : 1;
            }
        }
        return position;
    }

    /** Where the range ends once {@code trim} has taken white space off its right. */
    public static int trimEnd(Trim trim, byte[] bytes, int start, int end) {
        int position = end;
        if (trim.right()) {
            while (position > start) {
                int previous = position - (bytes[position - 1] < 0 ? 3 : 1);
                if (previous < start
                        || (bytes[previous] < 0) != (bytes[position - 1] < 0)
                        || !isSpaceAt(bytes, previous)) {
                    break;
                }
                position = previous;
            }
        }
        return position;
    }

    // All of Unicode's white space is either ASCII or three bytes long.
    private static boolean isSpaceAt(byte[] bytes, int position) {
        int lead = bytes[position];
        if (lead >= 0) {
            return lead <= ' ' && Character.isWhitespace(lead);
        }
        return (lead & 0xF0) == 0xE0
                && Character.isWhitespace(
                        (lead & 0x0F) << 12 | (bytes[position + 1] & 0x3F) << 6 | (bytes[position + 2] & 0x3F));
    }

    public static boolean isAscii(byte[] bytes, int start, int end) {
        int seen = 0;
        for (int i = start; i < end; i++) {
            seen |= bytes[i];
        }
        return seen >= 0;
    }

    /** The first position of {@code wanted} in the range, or -1. */
    public static int indexOf(byte[] bytes, int start, int end, byte[] wanted) {
        if (wanted.length == 0) {
            return start;
        }
        byte first = wanted[0];
        for (int i = start; i <= end - wanted.length; i++) {
            if (bytes[i] == first && matchesAt(bytes, i, end, wanted)) {
                return i;
            }
        }
        return -1;
    }

    /** Whether the range from {@code position} begins with {@code wanted}. */
    public static boolean matchesAt(byte[] bytes, int position, int end, byte[] wanted) {
        if (end - position < wanted.length) {
            return false;
        }
        for (int i = 0; i < wanted.length; i++) {
            if (bytes[position + i] != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    /** Compares by UTF-16 code unit, like {@link String#compareTo}. */
    public static int compare(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int shared = Math.min(leftEnd - leftStart, rightEnd - rightStart);
        for (int i = 0; i < shared; i++) {
            if (left[leftStart + i] != right[rightStart + i]) {
                return utf16Rank(left[leftStart + i]) - utf16Rank(right[rightStart + i]);
            }
        }
        return (leftEnd - leftStart) - (rightEnd - rightStart);
    }

    /** A byte's place in UTF-16 order, where U+E000 to U+FFFF come after the characters that need surrogates. */
    public static int utf16Rank(byte value) {
        int unsigned = value & 0xFF;
        return (unsigned & 0xFE) == 0xEE ? unsigned + 0x10 : unsigned;
    }
}
