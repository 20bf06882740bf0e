package dev.samovar.library.database;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;

/** The row that a {@link Search} found, and whether there were more. */
public record Match(Batch rows, int row, boolean several) {
    public Column column(int index) {
        return rows.column(index);
    }
}
