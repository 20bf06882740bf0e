package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.ColumnTypes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Dialect;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;

@Extension(
        point = Dialect.POINT,
        ids = {"ORACLE", "jdbc:oracle"})
public final class OracleDialect implements Dialect {
    private static final ColumnTypes TYPES =
            new ColumnTypes("TIMESTAMP", "CHAR(1)", "NUMBER", "INTEGER", "CLOB", "BLOB");

    @Override
    public String url(Address address) {
        String database = address.database();
        boolean hostless = address.host().isEmpty() && address.port().isEmpty();
        if (address.attributes().getOrDefault("ACCESS", "").equalsIgnoreCase("OCI")) {
            return "jdbc:oracle:oci:@"
                    + (address.host().isEmpty() || address.port().isEmpty()
                            ? database
                            : "(description=(address=(host=" + address.host() + ")(protocol=tcp)(port=" + address.port()
                                    + "))(connect_data=(sid=" + database + ")))");
        }
        boolean separated = hostless || database.startsWith("/") || database.startsWith(":");
        return "jdbc:oracle:thin:@" + address.authority() + (separated ? "" : ":") + database;
    }

    @Override
    public List<String> driverClasses() {
        return List.of("oracle.jdbc.OracleDriver", "oracle.jdbc.driver.OracleDriver");
    }

    @Override
    public String driverJar() {
        return "ojdbc11.jar (com.oracle.database.jdbc:ojdbc11)";
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.NO_IDENTITY_COLUMNS;
    }

    @Override
    public Field field(Field standard, ResultSetMetaData columns, int column, ConnectionSettings settings)
            throws SQLException {
        int type = columns.getColumnType(column);
        if (type == Types.VARBINARY || type == Types.LONGVARBINARY) {
            return standard.withType(ValueType.STRING).withSize(columns.getColumnDisplaySize(column), -1);
        }
        // INTEGER is NUMBER(38).
        boolean integer =
                standard.type() == ValueType.BIG_NUMBER && standard.length() == 38 && standard.precision() == 0;
        return integer && !settings.flag("STRICT_NUMBER_38_INTERPRETATION", false)
                ? standard.withType(ValueType.INTEGER)
                : standard;
    }

    @Override
    public String nextValue(String sequence) {
        return "SELECT " + sequence + ".NEXTVAL FROM DUAL";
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
    public String dateLiteral(Date date, String text) {
        return "TO_DATE('" + new SimpleDateFormat("yyyy/MM/dd HH:mm:ss").format(date) + "', 'YYYY/MM/DD HH24:MI:SS')";
    }

    @Override
    public String binaryLiteral(byte[] bytes) {
        return "HEXTORAW('" + HexFormat.of().formatHex(bytes) + "')";
    }
}
