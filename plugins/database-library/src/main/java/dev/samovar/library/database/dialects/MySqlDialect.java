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
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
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
    public String adapt(String driverClass, String url, Properties options) {
        return driverClass.equals(MARIADB_DRIVER) ? ConnectorOptions.forMariaDb(url, options) : url;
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
