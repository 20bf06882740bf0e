package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Batch;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import java.sql.SQLException;
import java.util.List;

/** For a database in this process, where there is no round trip to save but each statement has a price. */
class EmbeddedBulk extends Bulk {
    private static final int MOST_ROWS = 32;
    /** The limit of older SQLites. */
    private static final int MOST_PLACEHOLDERS = 999;

    EmbeddedBulk(Database database) {
        super(database);
    }

    @Override
    protected final void insertAll(Table table, List<Slot> values, Batch rows) throws SQLException {
        insertInGroups(table, values, rows, Math.min(MOST_ROWS, MOST_PLACEHOLDERS / Math.max(1, values.size())));
    }
}
