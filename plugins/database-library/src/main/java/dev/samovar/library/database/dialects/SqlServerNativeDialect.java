package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.api.xml.Element;
import dev.samovar.library.database.Dialect;
import java.util.List;
import java.util.Properties;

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
    public String adapt(String driverClass, String url, Properties options) {
        Object instance = options.remove("instance");
        if (instance != null) {
            options.put("instanceName", instance);
        }
        return url;
    }
}
