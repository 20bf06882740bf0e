package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.api.xml.Element;
import dev.samovar.library.database.Dialect;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** SQL Server through Microsoft's driver. */
@Extension(
        point = Dialect.POINT,
        ids = {"MSSQLNATIVE", "jdbc:sqlserver"})
public final class SqlServerNativeDialect extends SqlServerDialect {
    @Override
    public String url(Address address) {
        return "jdbc:sqlserver://" + address.authority() + ";databaseName=" + address.database()
                + ";integratedSecurity="
                + Element.isYes(address.attributes().getOrDefault("MSSQLUseIntegratedSecurity", ""));
    }

    @Override
    public List<String> driverClasses() {
        return List.of("com.microsoft.sqlserver.jdbc.SQLServerDriver");
    }

    @Override
    public String driverJar() {
        return "mssql-jdbc.jar (com.microsoft.sqlserver:mssql-jdbc)";
    }

    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        Object instance = options.remove("instance");
        if (instance != null) {
            options.put("instanceName", instance);
        }
        return driver.connect(url, options);
    }
}
