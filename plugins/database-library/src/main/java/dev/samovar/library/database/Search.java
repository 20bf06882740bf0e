package dev.samovar.library.database;

import java.util.ArrayList;
import java.util.List;

/**
 * A query that finds a table's first row for some values.
 *
 * @param aliases the names under which {@code orderBy} may know the columns, or none
 * @param orderBy SQL as the user wrote it, or ""
 * @param notesSeveral whether a match tells if there was a second row
 */
public record Search(
        Table table,
        List<TableColumn> columns,
        List<String> aliases,
        List<Condition> conditions,
        String orderBy,
        boolean notesSeveral) {
    public static Search of(Table table, List<TableColumn> columns, List<Condition> conditions) {
        return new Search(table, columns, List.of(), conditions, "", false);
    }

    /** The most rows that are needed for one set of values. */
    public int limit() {
        return notesSeveral ? 2 : 1;
    }

    /** The query. {@code more} are selected after its own columns; {@code where} may be "". */
    public String sql(List<String> more, String where) {
        List<String> selected = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            selected.add(
                    columns.get(i).sql() + (i < aliases.size() && !orderBy.isBlank() ? " AS " + aliases.get(i) : ""));
        }
        selected.addAll(more);
        return "SELECT " + (selected.isEmpty() ? "1" : String.join(", ", selected)) + " FROM " + table.sql()
                + (where.isEmpty() ? "" : " WHERE " + where)
                // The line break ends any comment.
                + (orderBy.isBlank() ? "" : " ORDER BY " + orderBy + "\n");
    }
}
