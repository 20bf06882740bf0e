package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.convert.CivilTime.DAY_MILLIS;
import static dev.samovar.api.data.ValueType.DATE;
import static dev.samovar.api.data.ValueType.INTEGER;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import java.util.Calendar;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;

/** Calculator's functions on dates. */
final class DateFunctions {
    private final Formula formula;
    private final WallCalendar calendar = new WallCalendar(TimeZone.getDefault());

    DateFunctions(Formula formula) {
        this.formula = formula;
    }

    Term bind() {
        return switch (formula.operation()) {
            case YEAR_OF_DATE -> part(calendar, Calendar.YEAR);
            case MONTH_OF_DATE -> map(INTEGER, instant -> calendar.get(instant, Calendar.MONTH) + 1L);
            case QUARTER_OF_DATE -> map(INTEGER, instant -> calendar.get(instant, Calendar.MONTH) / 3 + 1L);
            case DAY_OF_YEAR -> part(calendar, Calendar.DAY_OF_YEAR);
            case DAY_OF_MONTH -> part(calendar, Calendar.DAY_OF_MONTH);
            case DAY_OF_WEEK -> part(calendar, Calendar.DAY_OF_WEEK);
            case WEEK_OF_YEAR -> part(calendar, Calendar.WEEK_OF_YEAR);
            case WEEK_OF_YEAR_ISO8601 -> map(INTEGER, calendar::isoWeek);
            case YEAR_OF_DATE_ISO8601 -> map(INTEGER, calendar::isoYear);
            case HOUR_OF_DAY -> part(calendarOfField(), Calendar.HOUR_OF_DAY);
            case MINUTE_OF_HOUR -> part(calendar, Calendar.MINUTE);
            case SECOND_OF_MINUTE -> part(calendar, Calendar.SECOND);
            case REMOVE_TIME_FROM_DATE -> map(DATE, calendar::startOfDay);
            case ADD_DAYS ->
                formula.apply(
                        DATE,
                        (in, row, out) -> out.appendLong(calendar.plusDays(in[0].getLong(row), amount(in[1], row))),
                        a(),
                        count());
            case ADD_MONTHS ->
                formula.apply(
                        DATE,
                        (in, row, out) -> out.appendLong(calendar.plusMonths(in[0].getLong(row), amount(in[1], row))),
                        a(),
                        count());
            case ADD_HOURS -> plus(3_600_000);
            case ADD_MINUTES -> plus(60_000);
            case ADD_SECONDS -> plus(1000);
            case ADD_TIME_TO_DATE -> plusTime();
            case DATE_DIFF -> difference(DAY_MILLIS);
            case DATE_DIFF_HR -> difference(3_600_000);
            case DATE_DIFF_MN -> difference(60_000);
            case DATE_DIFF_SEC -> difference(1000);
            case DATE_DIFF_MSEC -> difference(1);
            case DATE_WORKING_DIFF ->
                formula.apply(
                        INTEGER,
                        (in, row, out) -> out.appendLong(calendar.workingDays(in[1].getLong(row), in[0].getLong(row))),
                        a(),
                        formula.as(formula.b(), DATE));
            default -> throw formula.unknownOperation();
        };
    }

    private Term a() {
        return formula.as(formula.a(), DATE);
    }

    private Term count() {
        return formula.as(formula.b(), INTEGER);
    }

    private int amount(Column counts, int row) {
        long count = counts.getLong(row);
        if (count != (int) count) {
            throw formula.failure("cannot add as many as " + count);
        }
        return (int) count;
    }

    /** Kettle takes the hour, and no other part, in the field's own zone. */
    private WallCalendar calendarOfField() {
        boolean ignoresZone =
                formula.environment.variables().isOn("KETTLE_COMPATIBILITY_CALCULATION_TIMEZONE_DECOMPOSITION");
        return ignoresZone
                ? calendar
                : new WallCalendar(Regions.zone(formula.a().field().format().timeZone()));
    }

    private Term part(WallCalendar of, int part) {
        return formula.apply(INTEGER, (in, row, out) -> out.appendLong(of.get(in[0].getLong(row), part)), a());
    }

    private Term map(ValueType type, LongUnaryOperator function) {
        return formula.apply(type, (in, row, out) -> out.appendLong(function.applyAsLong(in[0].getLong(row))), a());
    }

    private Term plus(long unit) {
        return formula.apply(
                DATE,
                (in, row, out) -> {
                    out.appendLong(
                            in[0].getLong(row) + unit * (unit == 1000 ? in[1].getLong(row) : amount(in[1], row)));
                },
                a(),
                count());
    }

    private Term difference(long unit) {
        return formula.apply(
                INTEGER,
                (in, row, out) -> out.appendLong(
                        (calendar.wallClock(in[0].getLong(row)) - calendar.wallClock(in[1].getLong(row))) / unit),
                a(),
                formula.as(formula.b(), DATE));
    }

    private Term plusTime() {
        Term times = formula.orElse(formula.as(formula.b(), ValueType.STRING), "");
        Term masks = formula.calculation.c().isEmpty()
                ? formula.constant(ValueType.STRING, "")
                : formula.orElse(formula.as(formula.c(), ValueType.STRING), "");
        Map<String, ValueParser> lastParser = new HashMap<>();
        return formula.apply(
                DATE,
                (in, row, out) -> {
                    String mask = in[2].getString(row);
                    if (!lastParser.containsKey(mask)) {
                        lastParser.clear();
                    }
                    Date time = (Date)
                            lastParser.computeIfAbsent(mask, this::timeParser).parse(in[1].getString(row));
                    out.appendLong(in[0].getLong(row)
                            + (time == null ? 0 : time.toInstant().toEpochMilli()));
                },
                a(),
                times,
                masks);
    }

    private ValueParser timeParser(String mask) {
        TextFormat format =
                TextFormat.DEFAULT.withMask(mask.isEmpty() ? "HH:mm:ss" : mask).withRegion("", "UTC");
        return formula.conversions.parser(
                Field.of(formula.calculation.b(), DATE).withFormat(format));
    }
}
