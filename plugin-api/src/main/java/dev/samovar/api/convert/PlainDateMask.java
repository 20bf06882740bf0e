package dev.samovar.api.convert;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for date masks made of numeric fields and ASCII literals. Each method declines what it cannot be sure
 * to do exactly as {@link java.text.SimpleDateFormat} would.
 */
final class PlainDateMask {
    private static final String LETTERS = "yMdHmsS";
    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int MILLI = 6;
    private static final int LITERAL = 7;

    private final CivilTime time;
    /** For each part of the mask, the field that it shows. */
    private final int[] kinds;
    /** For each part, its least number of digits, or its literal character. */
    private final int[] widths;

    private final boolean readable;
    private final boolean hasTime;
    private final int[] values = {1970, 1, 1, 0, 0, 0, 0};
    private final int[] shown = new int[LITERAL];

    private PlainDateMask(CivilTime time, int[] kinds, int[] widths) {
        this.time = time;
        this.kinds = kinds;
        this.widths = widths;
        boolean unambiguous = true;
        int seen = 0;
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] == LITERAL) {
                // A digit or an exponent after a field would be read as part of it.
                unambiguous &= !Character.isDigit(widths[i]) && widths[i] != 'E';
            } else {
                unambiguous &= (seen & (1 << kinds[i])) == 0 && (kinds[i] != YEAR || widths[i] == 4);
                seen |= 1 << kinds[i];
            }
        }
        readable = unambiguous;
        hasTime = seen >> HOUR != 0;
    }

    /** Null if the mask needs more than this class does. */
    static @Nullable PlainDateMask compile(String mask, CivilTime time) {
        int[] kinds = new int[mask.length()];
        int[] widths = new int[mask.length()];
        int count = 0;
        boolean quoted = false;
        int i = 0;
        while (i < mask.length()) {
            char c = mask.charAt(i++);
            if (c >= 0x80) {
                return null;
            } else if (c == '\'') {
                quoted = !quoted;
            } else if (quoted || !Character.isLetter(c)) {
                kinds[count] = LITERAL;
                widths[count++] = c;
            } else {
                int width = 1;
                for (; i < mask.length() && mask.charAt(i) == c; i++) {
                    width++;
                }
                int kind = LETTERS.indexOf(c);
                if (kind < 0 || width > 4 || (kind == MONTH && width > 2)) {
                    return null;
                }
                kinds[count] = kind;
                widths[count++] = width;
            }
        }
        return quoted || count == 0 || mask.contains("''")
                ? null
                : new PlainDateMask(time, Arrays.copyOf(kinds, count), Arrays.copyOf(widths, count));
    }

    boolean write(long instant, Utf8Buffer out) {
        long wallClock = time.toWallClock(instant);
        if (wallClock == CivilTime.IRREGULAR) {
            return false;
        }
        int date = CivilTime.date(CivilTime.epochDay(wallClock));
        shown[YEAR] = CivilTime.year(date);
        shown[MONTH] = CivilTime.month(date);
        shown[DAY] = CivilTime.day(date);
        if (hasTime) {
            int millis = CivilTime.millisOfDay(wallClock);
            shown[HOUR] = millis / 3_600_000;
            shown[MINUTE] = millis / 60_000 % 60;
            shown[SECOND] = millis / 1000 % 60;
            shown[MILLI] = millis % 1000;
        }
        byte[] bytes = out.reserve(4 * kinds.length);
        int position = out.size();
        for (int i = 0; i < kinds.length; i++) {
            int kind = kinds[i];
            int width = widths[i];
            if (kind == LITERAL) {
                bytes[position++] = (byte) width;
                continue;
            }
            int value = shown[kind];
            if (kind == YEAR) {
                width = width == 2 ? 2 : 4;
            } else if (value >= 10) {
                width = Math.max(width, value < 100 ? 2 : 3);
            }
            Digits.write(value, bytes, position, position + width);
            position += width;
        }
        out.setSize(position);
        return true;
    }

    /** The instant that the whole range spells, or {@link CivilTime#IRREGULAR}. */
    long scan(byte[] bytes, int start, int end) {
        if (!readable) {
            return CivilTime.IRREGULAR;
        }
        int position = start;
        for (int i = 0; i < kinds.length; i++) {
            int kind = kinds[i];
            if (kind == LITERAL) {
                if (position == end || bytes[position++] != widths[i]) {
                    return CivilTime.IRREGULAR;
                }
                continue;
            }
            boolean abuts = i + 1 < kinds.length && kinds[i + 1] != LITERAL;
            int first = position;
            int limit = Math.min(end, first + (abuts ? widths[i] : 4));
            int value = 0;
            for (; position < limit; position++) {
                int digit = bytes[position] - '0';
                if (digit < 0 || digit > 9) {
                    break;
                }
                value = value * 10 + digit;
            }
            if (position - first < (abuts ? widths[i] : 1)) {
                return CivilTime.IRREGULAR;
            }
            values[kind] = value;
        }
        return position == end ? instant() : CivilTime.IRREGULAR;
    }

    private long instant() {
        int year = values[YEAR];
        int month = values[MONTH];
        int day = values[DAY];
        if (month < 1 || month > 12 || day < 1 || (day > 28 && day > CivilTime.lengthOfMonth(year, month))) {
            return CivilTime.IRREGULAR;
        }
        long wallClock = CivilTime.epochDay(year, month, day) * CivilTime.DAY_MILLIS;
        if (hasTime) {
            if (values[HOUR] > 23 || values[MINUTE] > 59 || values[SECOND] > 59 || values[MILLI] > 999) {
                return CivilTime.IRREGULAR;
            }
            wallClock += ((values[HOUR] * 60L + values[MINUTE]) * 60 + values[SECOND]) * 1000 + values[MILLI];
        }
        return time.toInstant(wallClock);
    }
}
