package dev.samovar.library.database;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Says how fields' values reach a database, and binds them to statements. Not thread-safe. */
public final class Parameters {
    private final boolean hasBooleans;
    private final boolean emptyIsNull;
    private final boolean ignoresZones;
    private final @Nullable LocalTimes localTimes;
    private final Map<String, Calendar> calendars = new HashMap<>();

    Parameters(ConnectionSettings settings, Variables variables) {
        hasBooleans = settings.hasBooleans();
        localTimes = settings.dialect().has(Dialect.Feature.LOCAL_TIMES) ? new LocalTimes() : null;
        emptyIsNull = !variables.isOn("KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL");
        ignoresZones = variables.isOn("KETTLE_COMPATIBILITY_DB_IGNORE_TIMEZONE");
    }

    /** Binds all values of a row from the position {@code first} on, and returns the next position. */
    public int bindRow(PreparedStatement statement, int first, Batch batch, int row) throws SQLException {
        Schema schema = batch.schema();
        for (int i = 0; i < schema.size(); i++) {
            bind(statement, first + i, schema.field(i), batch.column(i), row);
        }
        return first + schema.size();
    }

    public void bind(PreparedStatement statement, int position, Field field, Column column, int row)
            throws SQLException {
        if (isNull(column, row)) {
            statement.setNull(position, sqlType(field));
            return;
        }
        switch (field.type()) {
            case STRING, NONE -> statement.setString(position, column.getString(row));
            case INTEGER -> statement.setLong(position, column.getLong(row));
            case NUMBER -> statement.setDouble(position, number(field, column.getDouble(row)));
            case BIG_NUMBER -> statement.setBigDecimal(position, column.getDecimal(row));
            case BOOLEAN -> {
                if (hasBooleans) {
                    statement.setBoolean(position, column.getBoolean(row));
                } else {
                    statement.setString(position, column.getBoolean(row) ? "Y" : "N");
                }
            }
            case DATE, TIMESTAMP -> bindTime(statement, position, field, timestamp(column, row));
            case BINARY -> statement.setBytes(position, (byte[]) column.get(row));
            case INTERNET_ADDRESS ->
                statement.setObject(
                        position, ((InetAddress) requireNonNull(column.get(row))).getHostAddress(), Types.OTHER);
            case SERIALIZABLE -> statement.setObject(position, column.get(row));
        }
    }

    /** Whether the value reaches the database as NULL, as an empty text does. */
    public boolean isNull(Column column, int row) {
        return emptyIsNull ? column.isNullOrEmpty(row) : column.isNull(row);
    }

    /** The type in {@link Types} that the field's values are bound as. */
    public int sqlType(Field field) {
        return switch (field.type()) {
            case STRING, NONE -> Types.VARCHAR;
            case INTEGER -> Types.BIGINT;
            case NUMBER -> Types.DOUBLE;
            case BIG_NUMBER -> Types.DECIMAL;
            case BOOLEAN -> hasBooleans ? Types.BOOLEAN : Types.VARCHAR;
            case DATE -> field.precision() == 1 ? Types.DATE : Types.TIMESTAMP;
            case TIMESTAMP -> Types.TIMESTAMP;
            case BINARY -> Types.BINARY;
            case INTERNET_ADDRESS, SERIALIZABLE -> Types.OTHER;
        };
    }

    /** A Number as it is written: Kettle rounds it to its field's precision. */
    public static double number(Field field, double value) {
        int precision = field.precision();
        if (precision < 0 || !Double.isFinite(value)) {
            return value;
        }
        if (precision <= 9 && Math.abs(value) < 1e6) {
            // Most values have no more digits than that already.
            double scale = Math.pow(10, precision);
            if (Math.rint(value * scale) / scale == value) {
                return value;
            }
        }
        return BigDecimal.valueOf(value)
                .setScale(precision, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    /** A Date or Timestamp that is not null, with all the digits that it has. */
    public static Timestamp timestamp(Column column, int row) {
        return column.get(row) instanceof Timestamp exact ? exact : new Timestamp(column.getLong(row));
    }

    /** The time zone in whose local time the field's values are written, or "" for the JVM's. */
    public String zone(Field field) {
        return ignoresZones || field.type() != ValueType.DATE
                ? ""
                : field.format().timeZone();
    }

    private void bindTime(PreparedStatement statement, int position, Field field, Timestamp value) throws SQLException {
        String zone = zone(field);
        Calendar calendar = zone.isEmpty()
                ? null
                : calendars.computeIfAbsent(zone, id -> new GregorianCalendar(TimeZone.getTimeZone(id)));
        if (sqlType(field) == Types.DATE) {
            java.sql.Date day = new java.sql.Date(value.getTime());
            if (calendar == null) {
                statement.setDate(position, day);
            } else {
                statement.setDate(position, day, calendar);
            }
        } else if (calendar == null && localTimes != null) {
            statement.setObject(position, localTimes.toLocal(value));
        } else if (calendar == null) {
            statement.setTimestamp(position, value);
        } else {
            statement.setTimestamp(position, value, calendar);
        }
    }
}
