package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Table;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

@Extension(
        point = Dialect.POINT,
        ids = {"H2", "jdbc:h2"})
public final class H2Dialect implements Dialect {
    private static final ColumnTypes TYPES =
            new ColumnTypes("TIMESTAMP", "BOOLEAN", "DOUBLE", "BIGINT", "VARCHAR", "BLOB");

    @Override
    public String url(Address address) {
        boolean embedded = address.database().startsWith("mem:")
                || (address.host().isEmpty() && address.port().isEmpty());
        return embedded
                ? "jdbc:h2:" + address.database()
                : "jdbc:h2:tcp://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("org.h2.Driver");
    }

    // The H2 in older Kettles took "data/db" for a relative path; today's wants "./data/db".
    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        return driver.connect(url.replaceFirst("^(jdbc:h2:(?:file:)?+)(?!\\w+:)(?=\\w)", "$1./"), options);
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.DOLLAR_QUOTES
                || feature == Feature.NESTED_COMMENTS
                || feature == Feature.LOCAL_TIMES
                || feature == Feature.QUOTES_QUALIFIED_NAMES
                || feature == Feature.KEYS_OF_BATCHES
                || feature == Feature.TELLS_LETTERS_APART;
    }

    // H2 cannot roll a TRUNCATE back. Where other tables refer to this one, though, a DELETE could cascade.
    @Override
    public String emptyBeforeLoad(Table table, Database database) throws SQLException {
        try (ResultSet none = database.prepare("SELECT * FROM " + table.sql() + " WHERE 1 = 0")
                        .executeQuery();
                ResultSet references = database.jdbc()
                        .getMetaData()
                        .getExportedKeys(
                                null,
                                none.getMetaData().getSchemaName(1),
                                none.getMetaData().getTableName(1))) {
            return references.next() ? truncate(table.sql()) : "DELETE FROM " + table.sql();
        }
    }

    @Override
    public String columnType(Field field, ConnectionSettings settings) {
        return TYPES.of(field, settings);
    }

    @Override
    public Bulk bulk(Database database) {
        return new H2Bulk(database);
    }
}
