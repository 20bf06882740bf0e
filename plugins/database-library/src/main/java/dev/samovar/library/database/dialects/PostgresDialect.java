package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

@Extension(
        point = Dialect.POINT,
        ids = {"POSTGRESQL", "GREENPLUM", "jdbc:postgresql"})
public final class PostgresDialect implements Dialect {
    private static final ColumnTypes TYPES =
            new ColumnTypes("TIMESTAMP", "BOOLEAN", "DOUBLE PRECISION", "BIGINT", "TEXT", "BYTEA");

    @Override
    public String url(Address address) {
        return "jdbc:postgresql://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("org.postgresql.Driver");
    }

    @Override
    public boolean has(Feature feature) {
        return switch (feature) {
            case ESCAPE_STRINGS,
                    DOLLAR_QUOTES,
                    NESTED_COMMENTS,
                    FAILURE_ABORTS_TRANSACTION,
                    STREAMS_IN_TRANSACTION,
                    KEYS_OF_BATCHES,
                    LOWER_CASE_NAMES,
                    TELLS_LETTERS_APART -> true;
            default -> false;
        };
    }

    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        // Kettle puts options in the URL, so users have typed them with its escapes.
        options.replaceAll((key, value) ->
                key.equals("user") || key.equals("password") ? value : DriverCalls.unescape(value.toString()));
        // Settings that are sent at login, as this makes them, outlast DISCARD ALL.
        options.putIfAbsent("assumeMinServerVersion", "9.0");
        return driver.connect(url, options);
    }

    @Override
    public Optional<Database.Action> reset(Connection fresh, ConnectionSettings settings) {
        return Optional.of(() -> {
            try (Statement statement = fresh.createStatement()) {
                statement.execute("DISCARD ALL");
            }
        });
    }

    // Unlike Statement.cancel, this also reaches a fetch or a COPY.
    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        DriverCalls.invoke(connection, "cancelQuery");
    }

    @Override
    public Field field(Field standard, ResultSetMetaData columns, int column, ConnectionSettings settings)
            throws SQLException {
        return switch (columns.getColumnTypeName(column)) {
            case "float8", "money" -> Field.of(standard.name(), ValueType.NUMBER);
            // The driver reports 8 decimals, to which small values would be rounded when they are written.
            case "float4" -> standard.withSize(standard.length(), -1);
            case "inet" -> Field.of(standard.name(), ValueType.INTERNET_ADDRESS);
            case "bit" -> columns.getPrecision(column) > 1 ? Field.of(standard.name(), ValueType.STRING) : standard;
            default -> standard;
        };
    }

    @Override
    public String nextValue(String sequence) {
        return "SELECT nextval(" + literal(sequence) + ")";
    }

    @Override
    public String columnType(Field field, ConnectionSettings settings) {
        return field.type() == ValueType.BIG_NUMBER && field.length() <= 0 ? "NUMERIC" : TYPES.of(field, settings);
    }

    @Override
    public Bulk bulk(Database database) {
        return new PostgresBulk(database);
    }

    // This form means the same however the server is set to treat backslashes.
    @Override
    public String literal(String text) {
        return "E'"
                + text.replace("\\", "\\\\")
                        .replace("'", "''")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }

    @Override
    public String binaryLiteral(byte[] bytes) {
        return "decode('" + HexFormat.of().formatHex(bytes) + "', 'hex')";
    }
}
