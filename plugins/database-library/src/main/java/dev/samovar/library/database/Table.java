package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or view as the database knows it. One that cannot be read may still be written, so it need not be found. */
public final class Table {
    private final Database database;
    private final String label;
    private final String sql;
    private final List<TableColumn> columns;
    private final @Nullable SamovarException unreadable;
    private @Nullable Boolean canUndo;

    private Table(
            Database database,
            String label,
            String sql,
            List<TableColumn> columns,
            @Nullable SamovarException unreadable) {
        this.database = database;
        this.label = label;
        this.sql = sql;
        this.columns = columns;
        this.unreadable = unreadable;
    }

    static Table find(Database database, String schema, String name) {
        if (name.isBlank()) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "No table name is given");
        }
        String label = schema.isEmpty() ? name : schema + "." + name;
        List<String> spellings = database.names().spellings(schema, name);
        SamovarException first = null;
        for (String sql : spellings) {
            try {
                return new Table(database, label, sql, describe(database, "read the table " + label, "*", sql), null);
            } catch (SamovarException e) {
                if (!Failures.isRefusal(e)) {
                    throw e;
                }
                first = first == null ? e : first;
            }
        }
        return new Table(database, label, spellings.get(0), List.of(), first);
    }

    private static List<TableColumn> describe(Database database, String action, String columns, String table) {
        Names names = database.names();
        return database.tentatively(() -> database.call(action, () -> {
            try (Statement statement = database.watch(database.jdbc().createStatement());
                    ResultSet none = statement.executeQuery("SELECT " + columns + " FROM " + table + " WHERE 1 = 0")) {
                return TableColumn.allOf(none.getMetaData(), database.settings()).stream()
                        .map(column -> column.quotedBy(names))
                        .toList();
            }
        }));
    }

    /** Its quoted, qualified name. */
    public String sql() {
        return sql;
    }

    /** Whether it exists and may be read. */
    public boolean exists() {
        return unreadable == null;
    }

    /** Throws the database's reason if it cannot be read. */
    public Table require() {
        if (unreadable != null) {
            throw new SamovarException(unreadable.code(), unreadable.getMessage());
        }
        return this;
    }

    public List<TableColumn> columns() {
        return columns;
    }

    /** The column that a user's name stands for. An unknown one is left for the database to find or refuse. */
    public TableColumn column(String typed) {
        if (typed.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "The name of a column of " + label + " is left empty");
        }
        List<String> meanings = database.names().meanings(typed);
        for (String meaning : meanings) {
            for (TableColumn column : columns) {
                if (column.name().equals(meaning)) {
                    return column;
                }
            }
        }
        String likeliest = meanings.get(0);
        List<TableColumn> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(likeliest))
                .toList();
        return alike.size() == 1 ? alike.get(0) : TableColumn.unknown(likeliest, database.names());
    }

    /** A column that must be readable. It may be one that {@code SELECT *} hides, such as a row id. */
    public TableColumn readableColumn(String typed) {
        TableColumn column = column(typed);
        if (column.isKnown()) {
            return column;
        }
        try {
            return describe(database, "read the table " + label, column.sql(), sql)
                    .get(0);
        } catch (SamovarException e) {
            require();
            throw Failures.isRefusal(e) ? noColumn(typed) : e;
        }
    }

    private SamovarException noColumn(String typed) {
        return new SamovarException(
                ErrorCode.DATABASE,
                "The table " + label + " has no column '" + typed + "'. Its columns are: "
                        + String.join(
                                ", ", columns.stream().map(TableColumn::name).toList()));
    }

    /** Whether changes to it can be rolled back to a savepoint. */
    public boolean canUndo() {
        if (canUndo == null) {
            try {
                canUndo = database.call(
                        "read the table " + label, () -> database.dialect().canUndo(this, database));
            } catch (SamovarException e) {
                if (!Failures.isRefusal(e)) {
                    throw e;
                }
                canUndo = false;
            }
        }
        return canUndo;
    }

    /** Its name as the user gave it, for messages. */
    @Override
    public String toString() {
        return label;
    }
}
