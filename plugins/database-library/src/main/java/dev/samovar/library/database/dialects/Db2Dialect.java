package dev.samovar.library.database.dialects;

import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Table;
import java.util.List;

@Extension(
        point = Dialect.POINT,
        ids = {"DB2", "jdbc:db2"})
public final class Db2Dialect implements Dialect {
    @Override
    public String url(Address address) {
        return "jdbc:db2://" + address.authority() + "/" + address.database();
    }

    @Override
    public List<String> driverClasses() {
        return List.of("com.ibm.db2.jcc.DB2Driver");
    }

    @Override
    public String driverJar() {
        return "db2jcc4.jar (com.ibm.db2:jcc)";
    }

    @Override
    public String nextValue(String sequence) {
        return "VALUES NEXT VALUE FOR " + sequence;
    }

    // DB2's TRUNCATE must be the first statement of its transaction.
    @Override
    public String truncate(String table) {
        return "ALTER TABLE " + table + " ACTIVATE NOT LOGGED INITIALLY WITH EMPTY TABLE";
    }

    // After a statement that is not logged, a rollback would leave the table unusable.
    @Override
    public String emptyBeforeLoad(Table table, Database database) {
        return "DELETE FROM " + table.sql();
    }

    @Override
    public boolean has(Feature feature) {
        return feature == Feature.IDENTITY_REFUSES_VALUES;
    }
}
