package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.run.Counters;

/** What a step does to its tables for some rows. It may be undone and asked again, for fewer rows at a time. */
interface Change {
    /** Changes the tables as if row by row, and gives one row for each. {@code counts} are dropped if it is undone. */
    Batch apply(Batch rows, Rejects rejects, Counters counts);

    /** Whether a rollback undoes what it does for these rows. */
    boolean canUndo(Batch rows);

    /** Whether it sends its statements in the order of the rows, so that a failure is always a row's own. */
    default boolean keepsOrder() {
        return false;
    }

    /** Called when the last {@link #apply} has been rolled back. {@code retried} says if its rows will come again. */
    default void undone(boolean retried) {}

    /** What to pass on for a row whose failure is ignored. */
    default Batch unchanged(Batch row) {
        return row;
    }
}
