package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Table;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MySQL, through Connector/J if the user has dropped it in, and otherwise through MariaDB's driver. */
@Extension(
        point = Dialect.POINT,
        ids = {"MYSQL", "INFOBRIGHT", "INFINIDB", "jdbc:mysql"})
public class MySqlDialect implements Dialect {
    static final String MARIADB_DRIVER = "org.mariadb.jdbc.Driver";
    private static final ColumnTypes TYPES =
            new ColumnTypes("DATETIME(6)", "BOOLEAN", "DOUBLE", "BIGINT", "LONGTEXT", "LONGBLOB");

    @Override
    public String url(Address address) {
        return "jdbc:mysql://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver", MARIADB_DRIVER);
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.BACKSLASH_ESCAPES
                || feature == Feature.HASH_COMMENTS
                || feature == Feature.IDENTITY_REPLACES_ZERO;
    }

    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        return driver.getClass().getName().equals(MARIADB_DRIVER)
                ? MariaDbLogin.connect(driver, url, options)
                : driver.connect(url, options);
    }

    // Otherwise the driver prints every failure itself, statement and all.
    @Override
    public void beforeLoading() {
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    }

    // The driver resets only a MariaDB server's sessions, and does not then repeat what it set at login.
    @Override
    public Optional<Database.Action> reset(Connection fresh, ConnectionSettings settings) throws SQLException {
        boolean repeatable = Stream.of(
                        "sessionVariables",
                        "initSql",
                        "transactionIsolation",
                        "connectionCollation",
                        "useResetConnection",
                        "useServerPrepStmts",
                        "autocommit",
                        "maxQueryTime")
                .allMatch(option -> settings.option(option).isEmpty());
        DatabaseMetaData about = fresh.getMetaData();
        if (!repeatable
                || !isMariaDbDriver(fresh)
                || about.getDriverMajorVersion() < 3
                || !about.getDatabaseProductName().equals("MariaDB")
                || about.getDatabaseMajorVersion() * 100 + about.getDatabaseMinorVersion() < 1004) {
            return Optional.empty();
        }
        try (Statement query = fresh.createStatement();
                ResultSet state = query.executeQuery("SELECT @@sql_mode, @@time_zone, DATABASE()")) {
            String database = state.next() ? state.getString(3) : null;
            if (database == null) {
                return Optional.empty();
            }
            String restore = "SET sql_mode = " + literal(state.getString(1)) + ", time_zone = "
                    + literal(state.getString(2)) + ", autocommit = 1";
            return Optional.of(() -> {
                DriverCalls.invoke(fresh, "reset");
                try (Statement statement = fresh.createStatement()) {
                    statement.execute(restore);
                    statement.execute("USE `" + database.replace("`", "``") + "`");
                }
            });
        }
    }

    @Override
    public void stream(Statement query, Database database) throws SQLException {
        // A streaming result keeps its connection busy, so not on one that other steps share.
        if (database.settings().flag("STREAM_RESULTS", true) && !database.isJoined()) {
            query.setFetchSize(isMariaDbDriver(database.jdbc()) ? Batch.TARGET_ROWS : Integer.MIN_VALUE);
        }
    }

    // Closing would read all the remaining rows.
    @Override
    public void abandon(Statement query) throws SQLException {
        if (query.getFetchSize() != 0) {
            query.cancel();
        }
    }

    @Override
    public Field field(Field standard, ResultSetMetaData columns, int column, ConnectionSettings settings)
            throws SQLException {
        int type = columns.getColumnType(column);
        if ((type == Types.DOUBLE || type == Types.REAL || type == Types.FLOAT)
                && columns.getScale(column) >= columns.getPrecision(column)) {
            return Field.of(standard.name(), ValueType.NUMBER);
        }
        return standard.type().isText() ? standard.withSize(-1, -1) : standard;
    }

    // As in Kettle, and unlike TRUNCATE, this can be rolled back.
    @Override
    public String emptyBeforeLoad(Table table, Database database) {
        return "DELETE FROM " + table.sql();
    }

    @Override
    public String columnType(Field field, ConnectionSettings settings) {
        return TYPES.of(field, settings);
    }

    @Override
    public String scriptQuote() {
        return "`";
    }

    @Override
    public Bulk bulk(Database database) {
        return new MySqlBulk(database);
    }

    // Both drivers give null for 0000-00-00, but only Connector/J can be told otherwise.
    @Override
    public @Nullable Timestamp timestamp(ResultSet rows, int column, ConnectionSettings settings) throws SQLException {
        Timestamp value = rows.getTimestamp(column);
        if (value != null || rows.getString(column) == null) {
            return value;
        }
        return switch (settings.option("zeroDateTimeBehavior").toLowerCase(Locale.ROOT)) {
            case "exception" ->
                throw new SQLException("The column " + rows.getMetaData().getColumnLabel(column)
                        + " holds a zero date, and the option zeroDateTimeBehavior asks for an error");
            case "round" -> Timestamp.valueOf("0001-01-01 00:00:00");
            default -> null;
        };
    }

    // MyISAM and its like ignore a rollback. The definition also tells views and temporary tables apart.
    @Override
    public boolean canUndo(Table table, Database database) throws SQLException {
        try (ResultSet definition =
                database.prepare("SHOW CREATE TABLE " + table.sql()).executeQuery()) {
            return definition.next() && definition.getString(2).contains("\n) ENGINE=InnoDB");
        }
    }

    private static boolean isMariaDbDriver(Connection connection) {
        return connection.getClass().getName().startsWith("org.mariadb.");
    }
}
