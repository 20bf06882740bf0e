package dev.samovar.library.database.dialects;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.CivilTime;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.library.database.Parameters;
import dev.samovar.library.database.Slot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;

/** Writes values as PostgreSQL reads them, in the lines of a COPY and in array literals. */
final class PostgresText {
    /** What the server keeps of a double that it turns into a numeric. */
    private static final int DOUBLE_DIGITS = 15;

    private final Parameters parameters;
    private final Utf8Buffer out;
    private final Utf8Slice slice = new Utf8Slice();
    private final Map<String, CivilTime> clocks = new HashMap<>();

    PostgresText(Parameters parameters, Utf8Buffer out) {
        this.parameters = parameters;
        this.out = out;
    }

    void appendLine(List<Slot> slots, Batch rows, int row, boolean keepsEmpty) {
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            Column column = rows.column(slot.field());
            if (keepsEmpty ? column.isNull(row) : parameters.isNull(column, row)) {
                put('\\');
                put('N');
            } else {
                appendValue(
                        rows.schema().field(slot.field()),
                        column,
                        row,
                        false,
                        slot.column().sqlType() == Types.NUMERIC);
            }
            put(i == slots.size() - 1 ? '\n' : '\t');
        }
    }

    void appendArray(Field field, Column column, int[] rows) {
        put('{');
        for (int i = 0; i < rows.length; i++) {
            if (i > 0) {
                put(',');
            }
            if (parameters.isNull(column, rows[i])) {
                out.append("NULL");
            } else {
                put('"');
                appendValue(field, column, rows[i], true, false);
                put('"');
            }
        }
        put('}');
    }

    private void appendValue(Field field, Column column, int row, boolean inArray, boolean toDecimal) {
        switch (field.type()) {
            case STRING, NONE -> appendText(column, row, inArray);
            case INTEGER -> appendInteger(column.getLong(row));
            case NUMBER -> appendDouble(Parameters.number(field, column.getDouble(row)), toDecimal);
            case BIG_NUMBER -> out.append(column.getDecimal(row).toString());
            // The server reads these as booleans too.
            case BOOLEAN -> put(column.getBoolean(row) ? 'Y' : 'N');
            case DATE, TIMESTAMP -> appendTime(field, Parameters.timestamp(column, row));
            case BINARY -> out.append("\\\\x" + HexFormat.of().formatHex((byte[]) requireNonNull(column.get(row))));
            default -> throw new IllegalArgumentException("No text for the field " + field);
        }
    }

    private void appendText(Column column, int row, boolean inArray) {
        column.getUtf8(row, slice);
        byte[] from = slice.bytes();
        byte[] to = out.reserve(2 * slice.length());
        int size = out.size();
        for (int i = slice.start(); i < slice.end(); i++) {
            byte next = from[i];
            if (next == '\\' || (inArray && next == '"')) {
                to[size++] = '\\';
            } else if (!inArray && next >= '\t' && next <= '\r' && next != 11 && next != '\f') {
                to[size++] = '\\';
                next = (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : 'r');
            }
            to[size++] = next;
        }
        out.setSize(size);
    }

    private void appendInteger(long value) {
        if (value < 0) {
            out.append(Long.toString(value));
        } else {
            appendDigits(value, 1);
        }
    }

    private void appendDouble(double value, boolean toDecimal) {
        // Most numbers are amounts with a few decimals, for which the general way is slow.
        long scale = 1;
        for (int decimals = 0; decimals <= 6 && Math.abs(value) < 1e9 && value != 0; decimals++, scale *= 10) {
            long scaled = Math.round(Math.abs(value) * scale);
            if ((double) scaled / scale == Math.abs(value)) {
                if (value < 0) {
                    put('-');
                }
                appendDigits(scaled / scale, 1);
                if (decimals > 0) {
                    put('.');
                    appendDigits(scaled % scale, decimals);
                }
                return;
            }
        }
        out.append(
                toDecimal && Double.isFinite(value)
                        ? new BigDecimal(value)
                                .round(new MathContext(DOUBLE_DIGITS, RoundingMode.HALF_EVEN))
                                .stripTrailingZeros()
                                .toString()
                        : Double.toString(value));
    }

    /** Local time and its offset, as the driver sends it: each kind of column takes what it needs from that. */
    private void appendTime(Field field, Timestamp time) {
        // The driver's own stand-ins for the two infinities.
        if (time.getTime() == 9223372036825200000L || time.getTime() == -9223372036832400000L) {
            out.append(time.getTime() > 0 ? "infinity" : "-infinity");
            return;
        }
        int micros = (time.getNanos() + 500) / 1000;
        long instant = (Math.floorDiv(time.getTime(), 1000) + micros / 1_000_000) * 1000;
        CivilTime clock = clocks.computeIfAbsent(
                parameters.zone(field),
                zone -> new CivilTime(zone.isEmpty() ? TimeZone.getDefault() : TimeZone.getTimeZone(zone)));
        long wall = clock.toWallClock(instant);
        boolean beforeChrist = false;
        if (wall == CivilTime.IRREGULAR) {
            GregorianCalendar calendar = clock.calendar();
            calendar.setTimeInMillis(instant);
            wall = instant + calendar.getTimeZone().getOffset(instant);
            beforeChrist = calendar.get(Calendar.ERA) == GregorianCalendar.BC;
            appendDay(
                    calendar.get(Calendar.YEAR), calendar.get(Calendar.MONTH) + 1, calendar.get(Calendar.DAY_OF_MONTH));
        } else {
            int date = CivilTime.date(CivilTime.epochDay(wall));
            appendDay(CivilTime.year(date), CivilTime.month(date), CivilTime.day(date));
        }
        put(' ');
        appendClock(Math.floorMod(wall / 1000, 86_400));
        if (micros % 1_000_000 != 0) {
            put('.');
            appendDigits(micros, 6);
        }
        put(wall < instant ? '-' : '+');
        appendClock((int) (Math.abs(wall - instant) / 1000));
        if (beforeChrist) {
            out.append(" BC");
        }
    }

    private void appendDay(int year, int month, int day) {
        appendDigits(year, 4);
        put('-');
        appendDigits(month, 2);
        put('-');
        appendDigits(day, 2);
    }

    private void appendClock(int seconds) {
        appendDigits(seconds / 3600, 2);
        put(':');
        appendDigits(seconds / 60 % 60, 2);
        put(':');
        appendDigits(seconds % 60, 2);
    }

    private void appendDigits(long value, int fewest) {
        int digits = 1;
        for (long rest = value / 10; rest > 0; rest /= 10) {
            digits++;
        }
        digits = Math.max(digits, fewest);
        byte[] bytes = out.reserve(digits);
        long rest = value;
        for (int i = out.size() + digits - 1; i >= out.size(); i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        out.setSize(out.size() + digits);
    }

    private void put(char ascii) {
        out.append((byte) ascii);
    }
}
