package dev.samovar.library.database;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A column of a table or result.
 *
 * @param field how its values are read
 * @param sql its quoted name
 * @param sqlType from {@link Types}; NULL if nothing is known of the column
 * @param typeName the database's own name for the type
 */
public record TableColumn(Field field, String sql, int sqlType, String typeName, int scale) {
    /** The columns of a result, which have no names in SQL. */
    static List<TableColumn> allOf(ResultSetMetaData about, ConnectionSettings settings) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 1; i <= about.getColumnCount(); i++) {
            columns.add(new TableColumn(
                    ResultFields.of(about, i, settings),
                    "",
                    about.getColumnType(i),
                    Objects.toString(about.getColumnTypeName(i), ""),
                    about.getScale(i)));
        }
        return columns;
    }

    static TableColumn unknown(String name, Names names) {
        return new TableColumn(Field.of(name, ValueType.NONE), names.quote(name), Types.NULL, "", 0);
    }

    TableColumn quotedBy(Names names) {
        return new TableColumn(field, names.quote(name()), sqlType, typeName, scale);
    }

    public String name() {
        return field.name();
    }

    public boolean isKnown() {
        return sqlType != Types.NULL;
    }
}
