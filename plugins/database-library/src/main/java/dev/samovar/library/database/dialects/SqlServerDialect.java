package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Dialect;
import java.util.HexFormat;
import java.util.List;

/** SQL Server through jTDS. */
@Extension(
        point = Dialect.POINT,
        ids = {"MSSQL", "jdbc:jtds"})
public class SqlServerDialect implements Dialect {
    private static final ColumnTypes TYPES =
            new ColumnTypes("DATETIME2", "BIT", "FLOAT(53)", "BIGINT", "VARCHAR(MAX)", "VARBINARY(MAX)");

    @Override
    public String url(Address address) {
        return "jdbc:jtds:sqlserver://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("net.sourceforge.jtds.jdbc.Driver");
    }

    @Override
    public String driverJar() {
        return "jtds-1.3.1.jar (net.sourceforge.jtds:jtds)";
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.BRACKET_NAMES
                || feature == Feature.NESTED_COMMENTS
                || feature == Feature.IDENTITY_REFUSES_VALUES;
    }

    @Override
    public boolean releasesSavepoints() {
        return false;
    }

    @Override
    public String columnType(Field field, ConnectionSettings settings) {
        return TYPES.of(field, settings);
    }

    @Override
    public String binaryLiteral(byte[] bytes) {
        return "0x" + HexFormat.of().formatHex(bytes);
    }
}
