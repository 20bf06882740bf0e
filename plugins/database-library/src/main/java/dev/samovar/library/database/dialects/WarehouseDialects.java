package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Table;
import java.util.List;

/** Databases that are spoken to in plain SQL, and need only their URL and driver. */
public final class WarehouseDialects {
    private WarehouseDialects() {}

    private abstract static class Plain implements Dialect {
        private final String scheme;
        private final String driver;

        Plain(String scheme, String driver) {
            this.scheme = scheme;
            this.driver = driver;
        }

        @Override
        public String url(Address address) {
            return scheme + "://" + address.authority() + "/" + address.database();
        }

        @Override
        public List<String> driverClasses() {
            return List.of(driver);
        }

        // Whether their savepoints work is not known.
        @Override
        public boolean canUndo(Table table, Database database) {
            return false;
        }
    }

    @Extension(point = Dialect.POINT, ids = "REDSHIFT")
    public static final class Redshift extends Plain {
        public Redshift() {
            super("jdbc:redshift", "com.amazon.redshift.jdbc.Driver");
        }
    }

    @Extension(point = Dialect.POINT, ids = "NETEZZA")
    public static final class Netezza extends Plain {
        public Netezza() {
            super("jdbc:netezza", "org.netezza.Driver");
        }
    }

    @Extension(
            point = Dialect.POINT,
            ids = {"VERTICA", "VERTICA5"})
    public static final class Vertica extends Plain {
        public Vertica() {
            super("jdbc:vertica", "com.vertica.jdbc.Driver");
        }
    }

    @Extension(point = Dialect.POINT, ids = "INGRES")
    public static final class Ingres extends Plain {
        public Ingres() {
            super("jdbc:ingres", "com.ingres.jdbc.IngresDriver");
        }
    }
}
