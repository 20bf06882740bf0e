package dev.samovar.library.database;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of JDBC results into batches. Not thread-safe. */
public final class ResultReader {
    private final ConnectionSettings settings;
    private final Dialect dialect;
    private final boolean looseTypes;
    private final @Nullable LocalTimes localTimes;
    private final Schema schema;
    private final ValueType[] types;
    private final boolean[] times;
    private final BatchBuilder builder;
    private long bytes;

    public ResultReader(ResultSetMetaData columns, ConnectionSettings settings) throws SQLException {
        this(TableColumn.allOf(columns, settings), settings);
    }

    /** Reads the first columns of each row, as these fields. */
    ResultReader(List<TableColumn> columns, ConnectionSettings settings) {
        this.settings = settings;
        this.dialect = settings.dialect();
        this.looseTypes = dialect.has(Dialect.Feature.LOOSE_TYPES);
        this.localTimes = dialect.has(Dialect.Feature.LOCAL_TIMES) ? new LocalTimes() : null;
        this.types = new ValueType[columns.size()];
        this.times = new boolean[columns.size()];
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            fields.add(columns.get(i).field());
            types[i] = fields.get(i).type();
            times[i] = columns.get(i).sqlType() == Types.TIME && !looseTypes;
        }
        this.schema = Schema.EMPTY.append(fields);
        this.builder = new BatchBuilder(schema);
    }

    public Schema schema() {
        return schema;
    }

    int size() {
        return builder.size();
    }

    /** Roughly how much text and binary data has been added since the last batch. */
    long bytes() {
        return bytes;
    }

    /** Adds the row that the result is on. */
    public void add(ResultSet rows) throws SQLException {
        for (int i = 0; i < types.length; i++) {
            read(rows, i, builder.column(i));
        }
        builder.endRow();
    }

    /** Hands over the rows so far, and starts again empty. */
    public Batch build() {
        bytes = 0;
        return builder.build();
    }

    private void read(ResultSet rows, int index, ColumnBuilder into) throws SQLException {
        int column = index + 1;
        if (looseTypes && (types[index] == ValueType.INTEGER || types[index] == ValueType.NUMBER)) {
            requireNumber(rows.getObject(column), schema.field(index));
        }
        switch (types[index]) {
            case INTEGER, BOOLEAN -> {
                long value = types[index] == ValueType.INTEGER ? rows.getLong(column) : rows.getBoolean(column) ? 1 : 0;
                if (value == 0 && rows.wasNull()) {
                    into.appendNull();
                } else {
                    into.appendLong(value);
                }
            }
            case NUMBER -> {
                double value = rows.getDouble(column);
                if (value == 0 && rows.wasNull()) {
                    into.appendNull();
                } else {
                    into.appendDouble(value);
                }
            }
            case BIG_NUMBER -> into.append(rows.getBigDecimal(column));
            case DATE -> into.append(times[index] ? time(rows, column) : timestamp(rows, column));
            case TIMESTAMP -> into.append(timestamp(rows, column));
            case BINARY -> {
                byte[] value = rows.getBytes(column);
                bytes += value == null ? 0 : value.length;
                into.append(value);
            }
            case INTERNET_ADDRESS -> into.append(address(rows.getString(column)));
            default -> {
                String value = rows.getString(column);
                bytes += value == null ? 0 : value.length();
                into.appendString(value);
            }
        }
    }

    // The driver would turn a text into 0, and cut a fraction off.
    private static void requireNumber(@Nullable Object value, Field field) throws SQLException {
        boolean fits = value instanceof Double number
                ? field.type() == ValueType.NUMBER || number == Math.rint(number)
                : value == null || value instanceof Number;
        if (!fits) {
            throw new SQLException(
                    "The column " + field.name() + " is of type " + field.type().label() + ", but holds '" + value
                            + "'. Give its values one type with CAST, and its first row a value with COALESCE");
        }
    }

    private @Nullable Timestamp timestamp(ResultSet rows, int column) throws SQLException {
        if (localTimes == null) {
            return dialect.timestamp(rows, column, settings);
        }
        LocalDateTime local = rows.getObject(column, LocalDateTime.class);
        return local == null ? null : localTimes.toTimestamp(local);
    }

    // Asked for a timestamp, some drivers put a time on today's date.
    private static @Nullable Timestamp time(ResultSet rows, int column) throws SQLException {
        java.sql.Time time = rows.getTime(column);
        return time == null ? null : new Timestamp(time.getTime());
    }

    private static @Nullable InetAddress address(@Nullable String text) throws SQLException {
        if (text == null) {
            return null;
        }
        try {
            if (!text.contains("/")) {
                return InetAddress.getByName(text);
            }
        } catch (UnknownHostException e) {
            throw new SQLException("'" + text + "' is no internet address", e);
        }
        throw new SQLException("'" + text + "' is a network, not an address. Cast the column to text");
    }
}
