package dev.samovar.plugins.javascript;

import static dev.samovar.plugins.javascript.Builtin.strict;

import dev.samovar.api.convert.CivilTime;
import dev.samovar.api.convert.Regions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.kettle.ScriptDates;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The functions on dates, which work in the JVM's time zone. */
final class DateFunctions {
    private record Format(@Nullable String mask, String locale) {}

    private final Memo<Format, SimpleDateFormat> formats =
            new Memo<>(format -> ScriptDates.format(format.mask(), Regions.locale(format.locale())));
    private final Memo<String, TimeZone> zones = new Memo<>(Regions::zone);
    private final TimeZone zone = TimeZone.getDefault();
    private final CivilTime clock = new CivilTime(zone);
    private final boolean countsElapsedTime;
    private @Nullable Calendar calendar;

    DateFunctions(Variables variables) {
        countsElapsedTime = !variables.get("KETTLE_DATEDIFF_DST_AWARE", "N").equals("N");
    }

    @Nullable
    Builtin find(String name) {
        return switch (name) {
            case "year" -> part(1, a -> year(a.date(0)));
            case "month" -> part(1, a -> month(a.date(0)));
            case "quarter" -> part(1, a -> month(a.date(0)) / 3 + 1);
            case "week" -> part(1, a -> at(a.date(0)).get(Calendar.WEEK_OF_YEAR));
            case "getDayNumber" -> part(2, this::dayNumber);
            case "isDate" -> strict(1, 1, a -> ScriptValues.unwrap(a.get(0)) instanceof Date);
            case "isWorkingDay" -> strict(1, 1, a -> isWorkingDay(at(a.date(0))));
            case "getNextWorkingDay" -> strict(1, 1, a -> plusWorkingDays(a.date(0), 1));
            case "getFiscalDate" -> strict(2, 2, this::fiscalDate);
            case "dateAdd" -> strict(3, 3, this::add);
            case "dateDiff" -> Builtin.of(3, 3, a -> (double) difference(a)).onNullIn(3, Double.NaN);
            case "truncDate" -> strict(2, 2, this::truncate);
            case "date2str" -> strict(1, 4, a -> formatOf(a).format(a.date(0)));
            case "str2date" -> strict(1, 4, a -> parse(a.text(0), formatOf(a)));
            default -> null;
        };
    }

    private static Builtin part(int arguments, Builtin.Body body) {
        return Builtin.of(arguments, arguments, body).onNullIn(1, Double.NaN);
    }

    private Calendar at(Date date) {
        if (calendar == null) {
            calendar = new GregorianCalendar(zone);
        }
        calendar.setTime(date);
        return calendar;
    }

    private int year(Date date) {
        long wallClock = clock.toWallClock(date.getTime());
        return wallClock == CivilTime.IRREGULAR
                ? at(date).get(Calendar.YEAR)
                : CivilTime.year(CivilTime.date(CivilTime.epochDay(wallClock)));
    }

    /** January is 0. */
    private int month(Date date) {
        long wallClock = clock.toWallClock(date.getTime());
        return wallClock == CivilTime.IRREGULAR
                ? at(date).get(Calendar.MONTH)
                : CivilTime.month(CivilTime.date(CivilTime.epochDay(wallClock))) - 1;
    }

    private static String unit(Arguments arguments, int index) {
        return arguments.text(index).toLowerCase(Locale.ROOT);
    }

    private int dayNumber(Arguments arguments) {
        return at(arguments.date(0))
                .get(
                        switch (unit(arguments, 1)) {
                            case "m" -> Calendar.DAY_OF_MONTH;
                            case "w" -> Calendar.DAY_OF_WEEK;
                            case "wm" -> Calendar.DAY_OF_WEEK_IN_MONTH;
                            default -> Calendar.DAY_OF_YEAR;
                        });
    }

    private static boolean isWorkingDay(Calendar day) {
        int weekday = day.get(Calendar.DAY_OF_WEEK);
        return weekday != Calendar.SATURDAY && weekday != Calendar.SUNDAY;
    }

    private Date plusWorkingDays(Date start, int days) {
        Calendar day = at(start);
        for (long left = Math.abs((long) days); left > 0; left -= isWorkingDay(day) ? 1 : 0) {
            day.add(Calendar.DATE, Integer.signum(days));
        }
        return day.getTime();
    }

    private Date add(Arguments arguments) {
        String unit = unit(arguments, 1);
        int amount = (int) arguments.number(2);
        if (unit.equals("wd")) {
            return plusWorkingDays(arguments.date(0), amount);
        }
        Calendar moved = at(arguments.date(0));
        moved.add(
                switch (unit) {
                    case "y" -> Calendar.YEAR;
                    case "m" -> Calendar.MONTH;
                    case "w" -> Calendar.WEEK_OF_YEAR;
                    case "d" -> Calendar.DATE;
                    case "hh" -> Calendar.HOUR;
                    case "mi" -> Calendar.MINUTE;
                    case "ss" -> Calendar.SECOND;
                    default ->
                        throw new SamovarException(
                                ErrorCode.SCRIPT,
                                "The unit '" + unit + "' is not one of y, m, w, d, wd, hh, mi and ss");
                },
                amount);
        return moved.getTime();
    }

    private long difference(Arguments arguments) {
        Date from = arguments.date(0);
        Date to = arguments.date(1);
        Duration span = Duration.ofMillis(reading(to) - reading(from));
        return switch (unit(arguments, 2)) {
            case "y" -> year(to) - year(from);
            case "m" -> (year(to) - year(from)) * 12L + month(to) - month(from);
            case "w" -> span.toDays() / 7;
            case "wd" -> workingDaysBetween(from, to);
            case "hh" -> span.toHours();
            case "mi" -> span.toMinutes();
            case "ss" -> span.toMillis() / 1000;
            default -> span.toDays();
        };
    }

    /** What the clock shows, so that a day is a day even when the clocks change. */
    private long reading(Date date) {
        return date.getTime() + (countsElapsedTime ? 0 : zone.getOffset(date.getTime()));
    }

    /** Counts the day of {@code to} and not that of {@code from}, and is never negative. */
    private long workingDaysBetween(Date from, Date to) {
        int direction = from.compareTo(new Date(to.getTime()));
        long days = 0;
        for (Calendar day = at(to);
                direction != 0 && Long.compare(from.getTime(), day.getTimeInMillis()) == direction;
                day.add(Calendar.DATE, direction)) {
            days += isWorkingDay(day) ? 1 : 0;
        }
        return days;
    }

    /** The date in a year that begins on the given "dd.MM.", and is numbered as the calendar year in which it ends. */
    private Date fiscalDate(Arguments arguments) {
        Date date = arguments.date(0);
        int year = year(date);
        SimpleDateFormat format = formats.get(new Format("dd.MM.yyyy", ""));
        format.setTimeZone(zone);
        long days = (date.getTime() - parse(arguments.text(1) + year, format).getTime()) / CivilTime.DAY_MILLIS;
        return new GregorianCalendar(year + 1, Calendar.JANUARY, 1 + (int) days).getTime();
    }

    private Date truncate(Arguments arguments) {
        Calendar cut = at(arguments.date(0));
        ScriptDates.truncate(cut, (int) arguments.number(1));
        return cut.getTime();
    }

    /** The zone is set each time, also because parsing a text that names a zone changes it. */
    private SimpleDateFormat formatOf(Arguments arguments) {
        SimpleDateFormat format =
                formats.get(new Format(arguments.optionalText(1), arguments.count() > 2 ? arguments.text(2) : ""));
        format.setTimeZone(arguments.count() > 3 ? zones.get(arguments.text(3)) : zone);
        return format;
    }

    private static Date parse(String text, SimpleDateFormat format) {
        Date date = format.parse(text, new ParsePosition(0));
        if (date == null) {
            throw new SamovarException(
                    ErrorCode.CONVERSION, "'" + text + "' is not a date of the form " + format.toPattern());
        }
        return date;
    }
}
