package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

@Extension(
        point = Dialect.POINT,
        ids = {"SQLITE", "jdbc:sqlite"})
public final class SqliteDialect implements Dialect {
    private static final ColumnTypes TYPES = new ColumnTypes("DATETIME", "BOOLEAN", "REAL", "INTEGER", "TEXT", "BLOB");

    @Override
    public String url(Address address) {
        return "jdbc:sqlite:" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("org.sqlite.JDBC");
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.BRACKET_NAMES
                || feature == Feature.ONE_LOCK
                || feature == Feature.QUOTES_QUALIFIED_NAMES
                || feature == Feature.LOOSE_TYPES
                || feature == Feature.TELLS_LETTERS_APART;
    }

    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        // Steps take turns at the one lock that a file has.
        options.putIfAbsent("busy_timeout", "60000");
        // A transaction that has begun by reading cannot wait for that lock.
        options.putIfAbsent("transaction_mode", "IMMEDIATE");
        return driver.connect(url, options);
    }

    // SQLite takes a double-quoted name that it does not know for a string.
    @Override
    public String nameQuote(Connection connection) {
        return "`";
    }

    @Override
    public String nextValue(String sequence) {
        throw new SamovarException(ErrorCode.DATABASE, "SQLite has no sequences");
    }

    @Override
    public String truncate(String table) {
        return "DELETE FROM " + table;
    }

    @Override
    public String columnType(Field field, ConnectionSettings settings) {
        return TYPES.of(field, settings);
    }

    // The driver's JDBC type follows the first row's value, so that 5 in a DECIMAL column would make 5.5 an Integer.
    @Override
    public Field field(Field standard, ResultSetMetaData columns, int column, ConnectionSettings settings)
            throws SQLException {
        String declared = columns.getColumnTypeName(column).toUpperCase(Locale.ROOT);
        int digits = columns.getPrecision(column);
        Field field = Field.of(standard.name(), ValueType.STRING);
        if (declared.contains("INT")) {
            return field.withType(ValueType.INTEGER).withSize(15, 0);
        }
        if (declared.contains("CHAR") || declared.contains("TEXT") || declared.contains("CLOB")) {
            return field.withSize(digits > 0 ? digits : -1, -1);
        }
        return switch (declared) {
            case "BOOLEAN", "BOOL" -> field.withType(ValueType.BOOLEAN);
            case "DATE", "DATETIME" -> field.withType(ValueType.DATE);
            case "TIMESTAMP" -> field.withType(settings.hasTimestamps() ? ValueType.TIMESTAMP : ValueType.DATE);
            case "BLOB", "BINARY", "VARBINARY" -> field.withType(ValueType.BINARY);
            case "REAL", "FLOAT", "DOUBLE", "DOUBLE PRECISION" -> field.withType(ValueType.NUMBER);
            case "DECIMAL", "NUMERIC" ->
                digits > 0
                        ? field.withType(digits > 15 ? ValueType.BIG_NUMBER : ValueType.NUMBER)
                                .withSize(digits, columns.getScale(column))
                        : field.withType(ValueType.NUMBER);
            default -> standard;
        };
    }

    // SQLite's own functions write dates as ISO text, most of which the driver cannot read.
    @Override
    public @Nullable Timestamp timestamp(ResultSet rows, int column, ConnectionSettings settings) throws SQLException {
        if (!(rows.getObject(column) instanceof String text)
                || !settings.option("date_string_format").isEmpty()) {
            return rows.getTimestamp(column);
        }
        String iso = text.length() == "2024-02-29".length() ? text + "T00:00" : text.replace(' ', 'T');
        try {
            var parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
            return parsed instanceof ZonedDateTime zoned
                    ? Timestamp.from(zoned.toInstant())
                    : Timestamp.valueOf((LocalDateTime) parsed);
        } catch (java.time.format.DateTimeParseException e) {
            throw new SQLException(
                    "The column " + rows.getMetaData().getColumnLabel(column) + " holds '" + text
                            + "', which is no ISO date",
                    e);
        }
    }

    @Override
    public Bulk bulk(Database database) {
        return new EmbeddedBulk(database);
    }
}
