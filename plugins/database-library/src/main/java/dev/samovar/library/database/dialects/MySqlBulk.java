package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Batch;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Clause;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** Puts many rows, or many lookups, in one statement. Each value meets its column just as it would alone. */
final class MySqlBulk extends Bulk {
    private static final int MOST_ROWS = 1024;
    private static final int MOST_PLACEHOLDERS = 60_000;
    /** With escapes, this still fits the smallest packet size that servers have by default. */
    private static final long MOST_BYTES = 400_000;

    private static final int LOOKUPS_AT_ONCE = 128;

    MySqlBulk(Database database) {
        super(database);
    }

    @Override
    protected void insertAll(Table table, List<Slot> values, Batch rows) throws SQLException {
        // In a table without transactions, a bad value after the first row is changed, where alone it would be refused.
        if (!table.canUndo()) {
            insertInGroups(table, values, rows, 1);
            return;
        }
        long bytes = values.stream()
                .mapToLong(slot -> rows.column(slot.field()).memorySize())
                .sum();
        int most = Math.min(MOST_ROWS, MOST_PLACEHOLDERS / Math.max(1, values.size()));
        if (rows.size() > 1 && bytes > MOST_BYTES) {
            insertAll(table, values, rows.slice(0, rows.size() / 2));
            insertAll(table, values, rows.slice(rows.size() / 2, rows.size()));
        } else {
            insertInGroups(table, values, rows, most);
        }
    }

    // A derived table of keys would be shorter, but its texts would not take the column's collation.
    @Override
    protected void searchAll(Search search, Clause where, Batch values, int[] rows, Found found) throws SQLException {
        if (rows.length == 1) {
            super.searchAll(search, where, values, rows, found);
            return;
        }
        for (int start = 0; start < rows.length; start += LOOKUPS_AT_ONCE) {
            int count = Math.min(LOOKUPS_AT_ONCE, rows.length - start);
            StringJoiner union = new StringJoiner(" UNION ALL ");
            for (int i = 1; i <= count; i++) {
                union.add(
                        "(" + search.sql(List.of(Integer.toString(i)), where.sql()) + " LIMIT " + search.limit() + ")");
            }
            PreparedStatement query = database.prepare(union.toString());
            for (int i = 0; i < count; i++) {
                bind(query, 1 + i * where.slots().size(), where.slots(), values, rows[start + i]);
            }
            collect(query, start, found);
        }
    }
}
