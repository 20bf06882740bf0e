package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Dialect;
import java.sql.Connection;
import java.util.List;
import java.util.Properties;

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
        return feature == Feature.BRACKET_NAMES || feature == Feature.READERS_BLOCK_WRITERS;
    }

    @Override
    public String adapt(String driverClass, String url, Properties options) {
        // Steps take turns at the one lock that a file has.
        options.putIfAbsent("busy_timeout", "60000");
        return url;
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
}
