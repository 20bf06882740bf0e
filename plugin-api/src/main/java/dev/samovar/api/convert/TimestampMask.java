package dev.samovar.api.convert;

import dev.samovar.api.data.Field;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** A date mask in which four or more {@code S} stand for the leading digits of the nanoseconds. */
final class TimestampMask {
    private static final int NANO_DIGITS = 9;

    private final int digits;
    /** The whole mask if it has no nanoseconds; otherwise the part before them. */
    private final DateMask head;

    private final @Nullable DateMask tail;
    private final DateMask withoutFraction;
    private final char beforeFraction;
    private final DateMask jdbc;
    private final boolean dayBeforeMonth;

    TimestampMask(Field field, String mask) {
        int start = mask.indexOf("SSSS");
        int end = start;
        while (start >= 0 && end < mask.length() && mask.charAt(end) == 'S') {
            end++;
        }
        digits = Math.min(end - start, NANO_DIGITS);
        head = new DateMask(field, start < 0 ? mask : mask.substring(0, start));
        tail = start < 0 || end == mask.length() ? null : new DateMask(field, mask.substring(end));
        withoutFraction = tail == null ? head : new DateMask(field, mask.substring(0, start) + mask.substring(end));
        beforeFraction = start > 0 ? mask.charAt(start - 1) : '.';
        jdbc = new DateMask(field.withFormat(field.format().withLeniency(true, false)), "yyyy-MM-dd HH:mm:ss");
        dayBeforeMonth = mask.startsWith("yyyy-dd");
    }

    void write(Timestamp value, Utf8Buffer out) {
        head.write(value.getTime(), out);
        if (digits > 0) {
            Digits.write(value.getNanos(), out.reserve(NANO_DIGITS), out.size(), out.size() + NANO_DIGITS);
            out.setSize(out.size() + digits);
        }
        if (tail != null) {
            tail.write(value.getTime(), out);
        }
    }

    /** As in Kettle, JDBC's form is understood whatever the mask. */
    Timestamp parse(String text, boolean exact) throws Unreadable {
        if (!dayBeforeMonth && isJdbcForm(text)) {
            int point = text.indexOf('.');
            return point < 0
                    ? new Timestamp(jdbc.parse(text, exact))
                    : withNanos(jdbc.parse(text.substring(0, point), exact), text.substring(point + 1));
        }
        if (digits == 0) {
            return new Timestamp(head.parse(text, exact));
        }
        int end = text.length();
        int start;
        if (Character.isLetter(beforeFraction)) {
            start = Math.max(0, end - digits);
        } else {
            start = text.lastIndexOf(beforeFraction) + 1;
            end = start;
            while (end < text.length() && end - start < digits && isDigit(text.charAt(end))) {
                end++;
            }
        }
        long seconds = withoutFraction.parse(text.substring(0, start) + text.substring(end), exact);
        String fraction = text.substring(start, end);
        if (fraction.isEmpty() || !fraction.chars().allMatch(TimestampMask::isDigit)) {
            throw Unreadable.at(text, start);
        }
        return withNanos(seconds, fraction);
    }

    private static Timestamp withNanos(long seconds, String fraction) {
        int nanos = Integer.parseInt(fraction);
        for (int i = fraction.length(); i < NANO_DIGITS; i++) {
            nanos *= 10;
        }
        Timestamp value = new Timestamp(seconds);
        value.setNanos(nanos);
        return value;
    }

    private static boolean isJdbcForm(String text) {
        String separators = "-- ::.";
        int part = 0;
        int length = 0;
        for (int i = 0; i < text.length(); i++) {
            if (isDigit(text.charAt(i))) {
                length++;
            } else if (part < separators.length()
                    && text.charAt(i) == separators.charAt(part)
                    && (part == 0 ? length == 4 : length == 1 || length == 2)) {
                part++;
                length = 0;
            } else {
                return false;
            }
        }
        return part >= 5 && length >= 1 && length <= NANO_DIGITS;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
