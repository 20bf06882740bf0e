package dev.samovar.plugins.jobs.variable;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first and last moments of the days, weeks, months, quarters and years around a date, by Kettle's names. */
final class Periods {
    private static final String NAME =
            "(?:(yesterday|today|tomorrow)|(last|prev|this|next) (week|month|quarter|year)) (start|end|open end)( us)?";

    private Periods() {}

    /** {@code name} is in lower case, such as "last month end". */
    static Optional<Function<LocalDate, LocalDateTime>> find(String name) {
        Matcher parts = Pattern.compile(NAME).matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String unit = parts.group(1) == null ? parts.group(3) : "day";
        int offset = switch (parts.group(1) == null ? parts.group(2) : parts.group(1)) {
            case "yesterday", "last", "prev" -> -1;
            case "tomorrow", "next" -> 1;
            default -> 0;
        };
        String edge = parts.group(4);
        // A week's "open end" is that of Friday, its last working day.
        boolean fromSunday = parts.group(5) != null || edge.equals("open end");
        DayOfWeek firstDay = fromSunday
                ? DayOfWeek.SUNDAY
                : WeekFields.of(Locale.getDefault(Locale.Category.FORMAT)).getFirstDayOfWeek();
        return Optional.of(today -> edge.equals("start")
                ? start(today, unit, offset, firstDay).atStartOfDay()
                : start(today, unit, offset + 1, firstDay)
                        .minusDays(edge.equals("end") ? 0 : 1)
                        .atStartOfDay()
                        .minus(Duration.ofMillis(1)));
    }

    private static LocalDate start(LocalDate today, String unit, int offset, DayOfWeek firstDay) {
        return switch (unit) {
            case "day" -> today.plusDays(offset);
            case "week" ->
                today.with(java.time.temporal.TemporalAdjusters.previousOrSame(firstDay))
                        .plusWeeks(offset);
            case "month" -> today.withDayOfMonth(1).plusMonths(offset);
            case "quarter" -> today.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3L * offset);
            default -> today.withDayOfYear(1).plusYears(offset);
        };
    }
}
