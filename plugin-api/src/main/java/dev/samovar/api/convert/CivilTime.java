package dev.samovar.api.convert;

import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic between instants and the wall clock of one zone, without a {@link java.util.Calendar}. A wall-clock time
 * is counted in milliseconds from 1970-01-01 00:00 on that clock. Where the arithmetic could differ from a calendar's
 * (before 1600, after 9999, next to a change of the clocks) the answer is {@link #IRREGULAR}, and the caller asks a
 * {@link #calendar}. Not thread-safe.
 */
public final class CivilTime {
    public static final long IRREGULAR = Long.MIN_VALUE;
    public static final long DAY_MILLIS = 86_400_000;

    private static final long FIRST = epochDay(1600, 1, 1) * DAY_MILLIS;
    private static final long LAST = epochDay(9999, 12, 30) * DAY_MILLIS;
    /** Offsets are cached for spans of 37 hours. No zone has changed its clocks and changed them back in that time. */
    private static final int SPAN_BITS = 27;

    private static final int CACHED_SPANS = 8192;
    private static final int CHANGES = Integer.MIN_VALUE;
    /** Lookups that are made before a cache is worth its allocation. */
    private static final int UNCACHED_LOOKUPS = 64;

    private final TimeZone zone;
    private final boolean utc;
    private long @Nullable [] cache;
    private int lookups;

    public CivilTime(TimeZone zone) {
        this.zone = zone;
        String id = zone.getID();
        utc = id.equals("UTC") || id.equals("Etc/UTC") || id.equals("GMT");
    }

    /** A new lenient calendar in this zone. */
    public GregorianCalendar calendar() {
        return new GregorianCalendar(zone);
    }

    public long toWallClock(long instant) {
        if (instant < FIRST || instant > LAST) {
            return IRREGULAR;
        }
        if (utc) {
            return instant;
        }
        int offset = steadyOffset(instant);
        return instant + (offset == CHANGES ? zone.getOffset(instant) : offset);
    }

    public long toInstant(long wallClock) {
        if (wallClock < FIRST || wallClock > LAST) {
            return IRREGULAR;
        }
        if (utc) {
            return wallClock;
        }
        // No offset exceeds 18 hours, so these two spans hold every instant that could show this time.
        int offset = steadyOffset(wallClock - DAY_MILLIS * 3 / 4);
        return offset != CHANGES && offset == steadyOffset(wallClock + DAY_MILLIS * 3 / 4)
                ? wallClock - offset
                : IRREGULAR;
    }

    private int steadyOffset(long instant) {
        long span = instant >> SPAN_BITS;
        // The tag is odd, so that it differs from an empty slot.
        int tag = (int) (span << 1) | 1;
        int slot = (int) span & (CACHED_SPANS - 1);
        if (cache != null && (int) (cache[slot] >> 32) == tag) {
            return (int) cache[slot];
        }
        int first = zone.getOffset(span << SPAN_BITS);
        int offset = first == zone.getOffset((span + 1) << SPAN_BITS) ? first : CHANGES;
        if (cache != null) {
            cache[slot] = (long) tag << 32 | Integer.toUnsignedLong(offset);
        } else if (++lookups > UNCACHED_LOOKUPS) {
            cache = new long[CACHED_SPANS];
        }
        return offset;
    }

    /** The days since 1970-01-01 of a Gregorian date in a positive year; January is 1. */
    public static int epochDay(int year, int month, int day) {
        // Years that start in March have their leap day last.
        int years = month <= 2 ? year - 1 : year;
        int months = month <= 2 ? month + 9 : month - 3;
        return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 719_469;
    }

    public static int epochDay(long wallClock) {
        return (int) Math.floorDiv(wallClock, DAY_MILLIS);
    }

    public static int millisOfDay(long wallClock) {
        return (int) Math.floorMod(wallClock, DAY_MILLIS);
    }

    /** The date of a day, packed for {@link #year}, {@link #month} and {@link #day}. */
    public static int date(int epochDay) {
        int quarterDays = 4 * (epochDay + 719_468) + 3;
        int century = quarterDays / 146_097;
        int inCentury = (quarterDays % 146_097) | 3;
        int dayOfYear = inCentury % 1461 / 4;
        int months = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * months + 2) / 5 + 1;
        int year = 100 * century + inCentury / 1461;
        return months < 10 ? year << 9 | (months + 3) << 5 | day : (year + 1) << 9 | (months - 9) << 5 | day;
    }

    public static int year(int date) {
        return date >> 9;
    }

    public static int month(int date) {
        return (date >> 5) & 15;
    }

    public static int day(int date) {
        return date & 31;
    }

    public static int lengthOfMonth(int year, int month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + month / 8) & 1);
    }
}
