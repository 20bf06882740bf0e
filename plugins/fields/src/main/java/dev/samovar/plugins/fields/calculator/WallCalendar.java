package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.convert.CivilTime.DAY_MILLIS;
import static dev.samovar.api.convert.CivilTime.IRREGULAR;

import dev.samovar.api.convert.CivilTime;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** What a {@link Calendar} would say of an instant, worked out without one wherever {@link CivilTime} can. */
final class WallCalendar {
    private static final int MAX_PLAIN_MONTHS = 120_000;

    private final TimeZone zone;
    private final CivilTime time;
    private @Nullable Calendar calendar;

    WallCalendar(TimeZone zone) {
        this.zone = zone;
        time = new CivilTime(zone);
    }

    private Calendar at(long instant) {
        if (calendar == null) {
            calendar = time.calendar();
        }
        calendar.setTimeInMillis(instant);
        return calendar;
    }

    long wallClock(long instant) {
        long wallClock = time.toWallClock(instant);
        return wallClock == IRREGULAR ? instant + zone.getOffset(instant) : wallClock;
    }

    /** One of {@link Calendar}'s fields. */
    int get(long instant, int part) {
        long wallClock = time.toWallClock(instant);
        if (wallClock == IRREGULAR) {
            return at(instant).get(part);
        }
        int day = CivilTime.epochDay(wallClock);
        return switch (part) {
            case Calendar.YEAR -> CivilTime.year(CivilTime.date(day));
            case Calendar.MONTH -> CivilTime.month(CivilTime.date(day)) - 1;
            case Calendar.DAY_OF_MONTH -> CivilTime.day(CivilTime.date(day));
            case Calendar.DAY_OF_YEAR -> dayOfYear(day);
            case Calendar.DAY_OF_WEEK -> (daysSinceMonday(day) + 1) % 7 + 1;
            case Calendar.HOUR_OF_DAY -> CivilTime.millisOfDay(wallClock) / 3_600_000;
            case Calendar.MINUTE -> CivilTime.millisOfDay(wallClock) / 60_000 % 60;
            case Calendar.SECOND -> CivilTime.millisOfDay(wallClock) / 1000 % 60;
            default -> at(instant).get(part);
        };
    }

    private static int dayOfYear(int day) {
        return day - CivilTime.epochDay(CivilTime.year(CivilTime.date(day)), 1, 1) + 1;
    }

    private static int daysSinceMonday(long day) {
        return Math.floorMod(day + 3, 7);
    }

    long isoWeek(long instant) {
        return (thursdayOf(instant).getDayOfYear() - 1) / 7 + 1L;
    }

    long isoYear(long instant) {
        return thursdayOf(instant).getYear();
    }

    /** An ISO week belongs to the year of its Thursday. */
    private LocalDate thursdayOf(long instant) {
        long day = Math.floorDiv(wallClock(instant), DAY_MILLIS);
        return LocalDate.ofEpochDay(day - daysSinceMonday(day) + 3);
    }

    long startOfDay(long instant) {
        long wallClock = time.toWallClock(instant);
        long start = wallClock == IRREGULAR ? IRREGULAR : time.toInstant(CivilTime.epochDay(wallClock) * DAY_MILLIS);
        if (start != IRREGULAR) {
            return start;
        }
        Calendar midnight = at(instant);
        for (int part : new int[] {Calendar.HOUR_OF_DAY, Calendar.MINUTE, Calendar.SECOND, Calendar.MILLISECOND}) {
            midnight.set(part, 0);
        }
        return midnight.getTimeInMillis();
    }

    long plusDays(long instant, int days) {
        long wallClock = time.toWallClock(instant);
        long later = wallClock == IRREGULAR ? IRREGULAR : time.toInstant(wallClock + days * DAY_MILLIS);
        return later == IRREGULAR ? plus(instant, Calendar.DAY_OF_YEAR, days) : later;
    }

    /** A day that the new month lacks becomes its last. */
    long plusMonths(long instant, int months) {
        long wallClock = time.toWallClock(instant);
        long later = IRREGULAR;
        if (wallClock != IRREGULAR && months > -MAX_PLAIN_MONTHS && months < MAX_PLAIN_MONTHS) {
            int date = CivilTime.date(CivilTime.epochDay(wallClock));
            int count = CivilTime.year(date) * 12 + CivilTime.month(date) - 1 + months;
            int year = Math.floorDiv(count, 12);
            int month = Math.floorMod(count, 12) + 1;
            int day = CivilTime.epochDay(
                    year, month, Math.min(CivilTime.day(date), CivilTime.lengthOfMonth(year, month)));
            later = time.toInstant(day * DAY_MILLIS + CivilTime.millisOfDay(wallClock));
        }
        return later == IRREGULAR ? plus(instant, Calendar.MONTH, months) : later;
    }

    private long plus(long instant, int part, int amount) {
        Calendar later = at(instant);
        later.add(part, amount);
        return later.getTimeInMillis();
    }

    /** Counts Mondays to Fridays in steps of a day from the earlier instant, both ends included. */
    long workingDays(long from, long to) {
        if (from > to) {
            return -workingDays(to, from);
        }
        long start = wallClock(from);
        long days = Math.max(0, wallClock(to) - start) / DAY_MILLIS + 1;
        long count = days / 7 * 5;
        for (int i = 0; i < days % 7; i++) {
            count += daysSinceMonday(Math.floorDiv(start, DAY_MILLIS) + i) < 5 ? 1 : 0;
        }
        return count;
    }
}
