package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or view as the database knows it. One that cannot be read may still be written, so it need not be found. */
public final class Table {
    private final String label;
    private final String sql;
    private final Names names;
    private final @Nullable List<TableColumn> columns;

    /**
     * @param sql its quoted name
     * @param sqlType from {@link java.sql.Types}; NULL if the column is not known
     * @param typeName the database's own name for the type, or ""
     */
    public record TableColumn(String name, String sql, int sqlType, String typeName, int scale) {
        public boolean isKnown() {
            return sqlType != java.sql.Types.NULL;
        }
    }

    private Table(String label, String sql, Names names, @Nullable List<TableColumn> columns) {
        this.label = label;
        this.sql = sql;
        this.names = names;
        this.columns = columns;
    }

    static Table find(Database database, String schema, String name) {
        if (name.isBlank()) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "No table name is given");
        }
        String label = schema.isEmpty() ? name : schema + "." + name;
        List<String> spellings = database.names().spellings(schema, name);
        for (String sql : spellings) {
            try {
                List<TableColumn> columns = database.tentatively(
                        () -> database.call("read the table " + label, () -> describe(database, sql)));
                return new Table(label, sql, database.names(), columns);
            } catch (SamovarException e) {
                if (!Failures.isRefusal(e)) {
                    throw e;
                }
            }
        }
        return new Table(label, spellings.get(0), database.names(), null);
    }

    private static List<TableColumn> describe(Database database, String table) throws SQLException {
        try (Statement statement = database.watch(database.jdbc().createStatement());
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
            ResultSetMetaData about = none.getMetaData();
            List<TableColumn> columns = new ArrayList<>();
            for (int i = 1; i <= about.getColumnCount(); i++) {
                String name = about.getColumnLabel(i);
                columns.add(new TableColumn(
                        name,
                        database.names().quote(name),
                        about.getColumnType(i),
                        about.getColumnTypeName(i),
                        about.getScale(i)));
            }
            return columns;
        }
    }

    /** Its quoted, qualified name. */
    public String sql() {
        return sql;
    }

    /** Whether it exists and may be read. */
    public boolean exists() {
        return columns != null;
    }

    public List<TableColumn> columns() {
        return columns == null ? List.of() : columns;
    }

    /** The column that a user's name stands for. An unknown one is left for the database to find or refuse. */
    public TableColumn column(String typed) {
        List<String> meanings = names.meanings(typed);
        for (String meaning : meanings) {
            for (TableColumn column : columns()) {
                if (column.name().equals(meaning)) {
                    return column;
                }
            }
        }
        String likeliest = meanings.get(0);
        List<TableColumn> alike = columns().stream()
                .filter(column -> column.name().equalsIgnoreCase(likeliest))
                .toList();
        return alike.size() == 1
                ? alike.get(0)
                : new TableColumn(likeliest, names.quote(likeliest), java.sql.Types.NULL, "", 0);
    }

    /** Its name as the user gave it, for messages. */
    @Override
    public String toString() {
        return label;
    }
}
