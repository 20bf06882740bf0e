package dev.samovar.plugins.formula;

import dev.samovar.api.convert.CivilTime;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.text.DateFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Dates as wall-clock times in the JVM's zone, and as day numbers. Not thread-safe. */
final class SerialDates {
    /** Day 0 in Kettle, whose day numbers are 2 below a spreadsheet's. */
    private static final LocalDate ORIGIN = LocalDate.of(1900, 1, 1);

    private static final BigDecimal DAY_MILLIS = BigDecimal.valueOf(CivilTime.DAY_MILLIS);
    private static final List<String> DAY_MASKS =
            List.of("yyyy-MM-dd", "M/d/yy", "yyyy/MM/dd", "MMM d, yyyy", "EEEE, MMMM d, yyyy");
    private static final List<String> TIME_MASKS = List.of("h:mm:ss a", "h:mm a", "HH:mm:ss.SSS", "HH:mm:ss", "HH:mm");

    private final CivilTime clock = new CivilTime(TimeZone.getDefault());
    private @Nullable List<DateFormat> formats;

    LocalDateTime local(Date date) {
        long wallClock = clock.toWallClock(date.getTime());
        if (wallClock == CivilTime.IRREGULAR) {
            return new Timestamp(date.getTime()).toLocalDateTime();
        }
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(wallClock, 1000), Math.floorMod(wallClock, 1000) * 1_000_000, ZoneOffset.UTC);
    }

    Date instant(LocalDateTime time) {
        long instant = clock.toInstant(time.toInstant(ZoneOffset.UTC).toEpochMilli());
        return new Date(instant == CivilTime.IRREGULAR ? Timestamp.valueOf(time).getTime() : instant);
    }

    /** A date without a time, which reads differently as text. */
    Date day(LocalDate day) {
        return new java.sql.Date(instant(day.atStartOfDay()).getTime());
    }

    Date time(LocalTime time) {
        return time(ORIGIN, time);
    }

    /** A time of day. Its day shows only in a Date field. */
    Date time(LocalDate day, LocalTime time) {
        return new java.sql.Time(instant(day.atTime(time)).getTime());
    }

    BigDecimal serialOf(Date date) {
        LocalDateTime time = local(date);
        BigDecimal days = date instanceof java.sql.Time
                ? BigDecimal.ZERO
                : BigDecimal.valueOf(time.toLocalDate().toEpochDay() - ORIGIN.toEpochDay());
        long millis = time.toLocalTime().toNanoOfDay() / 1_000_000;
        return millis == 0 ? days : days.add(Decimals.divide(BigDecimal.valueOf(millis), DAY_MILLIS));
    }

    Date dateOf(BigDecimal serial) {
        long millis =
                serial.multiply(DAY_MILLIS).setScale(0, RoundingMode.HALF_UP).longValueExact();
        return instant(ORIGIN.atStartOfDay().plus(millis, ChronoUnit.MILLIS));
    }

    String text(Date date) {
        if (date instanceof java.sql.Date) {
            return DateFormat.getDateInstance(DateFormat.FULL).format(date);
        }
        return date instanceof java.sql.Time ? DateFormat.getTimeInstance().format(date) : date.toString();
    }

    /** Reads the JVM's, the American and the ISO forms, or gives null. A day that does not exist is no date. */
    @Nullable
    Date parse(String text) {
        for (DateFormat format : formats()) {
            ParsePosition position = new ParsePosition(0);
            Date date = format.parse(text, position);
            if (date != null && position.getIndex() == text.length()) {
                boolean timeOnly = format instanceof SimpleDateFormat simple && TIME_MASKS.contains(simple.toPattern());
                return timeOnly ? time(local(date).toLocalTime()) : date;
            }
        }
        return null;
    }

    private List<DateFormat> formats() {
        if (formats == null) {
            List<DateFormat> all = new ArrayList<>();
            for (int style : new int[] {DateFormat.SHORT, DateFormat.MEDIUM, DateFormat.LONG, DateFormat.FULL}) {
                all.add(DateFormat.getDateInstance(style));
                all.add(DateFormat.getDateTimeInstance(style, style));
            }
            List<String> masks = new ArrayList<>(DAY_MASKS);
            masks.addAll(TIME_MASKS);
            for (String time : TIME_MASKS) {
                DAY_MASKS.forEach(day -> masks.add(day + " " + time));
                masks.add("yyyy-MM-dd'T'" + time);
            }
            masks.forEach(mask -> all.add(new SimpleDateFormat(mask, Locale.US)));
            all.forEach(format -> format.setLenient(false));
            formats = all;
        }
        return formats;
    }
}
