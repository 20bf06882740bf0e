package dev.samovar.plugins.formula;

import static dev.samovar.plugins.formula.FormulaFunction.strict;

import dev.samovar.api.convert.Regions;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions on dates. One instance serves one place in a formula. */
final class DateFunctions {
    private final SerialDates dates;
    private List<String> parserSettings = List.of();
    private @Nullable SimpleDateFormat parser;

    DateFunctions(SerialDates dates) {
        this.dates = dates;
    }

    @Nullable
    FormulaFunction find(String name) {
        return switch (name) {
            case "YEAR" -> strict(1, 1, a -> (long) a.time(0).getYear());
            case "MONTH" -> strict(1, 1, a -> (long) a.time(0).getMonthValue());
            case "DAY" -> strict(1, 1, a -> (long) a.time(0).getDayOfMonth());
            case "HOUR" -> strict(1, 1, a -> (long) a.time(0).getHour());
            case "MINUTE" -> strict(1, 1, a -> (long) a.time(0).getMinute());
            case "SECOND" -> strict(1, 1, a -> (long) a.time(0).getSecond());
            case "WEEKDAY" -> strict(1, 2, a -> weekday(a.time(0).getDayOfWeek().getValue(), a.whole(1, 1, 1)));
            case "DATE" ->
                strict(
                        3,
                        3,
                        a -> dates.day(LocalDate.of(a.whole(0), 1, 1)
                                .plusMonths(a.whole(1) - 1L)
                                .plusDays(a.whole(2) - 1L)));
            case "TIME" ->
                strict(
                        3,
                        3,
                        a -> dates.time(
                                today(),
                                LocalTime.MIDNIGHT
                                        .plusHours(a.whole(0))
                                        .plusMinutes(a.whole(1))
                                        .plusSeconds(a.whole(2))));
            case "DATEVALUE" -> strict(1, 1, a -> dates.day(a.day(0)));
            case "TIMEVALUE" -> strict(1, 1, a -> dates.time(a.time(0).toLocalTime()));
            case "DATETIMEVALUE" -> strict(1, 1, a -> dates.instant(a.time(0)));
            case "MONTHEND" ->
                strict(1, 1, a -> dates.day(a.day(0).withDayOfMonth(a.day(0).lengthOfMonth())));
            case "NOW" -> strict(0, 0, a -> new Date(System.currentTimeMillis() / 1000 * 1000));
            case "TODAY" -> strict(0, 0, a -> dates.day(today()));
            case "YESTERDAY" -> strict(0, 0, a -> dates.day(today().minusDays(1)));
            case "PREVWEEKDAY" -> strict(0, 1, a -> dates.day(previousWeekday(today(), a.whole(0, 1, 1))));
            case "DAYS" -> strict(2, 2, a -> ChronoUnit.DAYS.between(a.day(0), a.day(1)));
            case "DATEDIF" -> strict(3, 3, a -> difference(a.day(0), a.day(1), a.text(2)));
            case "PARSEDATE" -> strict(2, 4, this::parse);
            default -> null;
        };
    }

    private LocalDate today() {
        return dates.local(new Date()).toLocalDate();
    }

    private static long weekday(int mondayAsOne, int numbering) {
        return switch (numbering) {
            case 1 -> mondayAsOne % 7 + 1;
            case 2 -> mondayAsOne;
            case 3 -> mondayAsOne - 1;
            default -> throw new FormulaError("The numbering is " + numbering + ", and must be 1, 2 or 3");
        };
    }

    /** The weekend of kind 1 is Saturday and Sunday, and that of kind 2 is Friday and Saturday. */
    static LocalDate previousWeekday(LocalDate today, int kind) {
        if (kind > 2) {
            throw new FormulaError("The kind of week is " + kind + ", and must be 1 or 2");
        }
        Set<DayOfWeek> weekend = EnumSet.of(DayOfWeek.SATURDAY, kind == 1 ? DayOfWeek.SUNDAY : DayOfWeek.FRIDAY);
        LocalDate day = today.minusDays(1);
        while (weekend.contains(day.getDayOfWeek())) {
            day = day.minusDays(1);
        }
        return day;
    }

    private static long difference(LocalDate from, LocalDate to, String unit) {
        if (from.isAfter(to)) {
            return -difference(to, from, unit);
        }
        return switch (unit) {
            case "d" -> ChronoUnit.DAYS.between(from, to);
            case "m" -> wholeMonths(from, to);
            case "y" -> wholeMonths(from, to) / 12;
            case "ym" -> wholeMonths(from, to) % 12;
            case "md" -> ChronoUnit.DAYS.between(from.plusMonths(wholeMonths(from, to)), to);
            case "yd" -> ChronoUnit.DAYS.between(from.plusYears(wholeMonths(from, to) / 12), to);
            default -> throw new FormulaError("The unit '" + unit + "' is not one of y, m, d, ym, yd and md");
        };
    }

    /** From 31 January, a month is complete on the last day of February. */
    private static long wholeMonths(LocalDate from, LocalDate to) {
        long months = ChronoUnit.MONTHS.between(from, to);
        return from.plusMonths(months + 1).isAfter(to) ? months : months + 1;
    }

    private Date parse(Arguments arguments) {
        List<String> settings = List.of(arguments.text(1), arguments.text(2, ""), arguments.text(3, ""));
        if (parser == null || !settings.equals(parserSettings)) {
            parser = new SimpleDateFormat(settings.get(0), Regions.dateSymbols(Regions.locale(settings.get(1))));
            parser.setLenient(false);
            parserSettings = settings;
        }
        parser.setTimeZone(Regions.zone(settings.get(2)));
        Date date = parser.parse(arguments.text(0), new ParsePosition(0));
        if (date == null) {
            throw new FormulaError("'" + arguments.text(0) + "' is not a date of the form " + settings.get(0));
        }
        return date;
    }
}
