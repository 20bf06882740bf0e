package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Table;
import java.util.List;

@Extension(
        point = Dialect.POINT,
        ids = {"MARIADB", "jdbc:mariadb"})
public final class MariaDbDialect extends MySqlDialect {
    @Override
    public String url(Address address) {
        return "jdbc:mariadb://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of(MARIADB_DRIVER);
    }

    // Kettle truncates here, and users count on the auto-increment counter starting again.
    @Override
    public String emptyBeforeLoad(Table table, Database database) {
        return truncate(table.sql());
    }
}
