package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Dialect;
import java.util.List;

@Extension(
        point = Dialect.POINT,
        ids = {"HYPERSONIC", "jdbc:hsqldb"})
public final class HypersonicDialect implements Dialect {
    @Override
    public String url(Address address) {
        return address.authority().isEmpty()
                ? "jdbc:hsqldb:" + address.database()
                : "jdbc:hsqldb:hsql://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("org.hsqldb.jdbc.JDBCDriver", "org.hsqldb.jdbcDriver");
    }

    @Override
    public String driverJar() {
        return "hsqldb.jar (org.hsqldb:hsqldb)";
    }

    @Override
    public String nextValue(String sequence) {
        return "CALL NEXT VALUE FOR " + sequence;
    }

    // Its driver invalidates a savepoint once it has been rolled back to.
    @Override
    public boolean releasesSavepoints() {
        return false;
    }
}
