package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.plugins.sets.key.Keys;
import dev.samovar.plugins.sets.spill.KeyedBatch;

/** A place in a sorted stream. */
final class Cursor {
    private final KeyedBatch.Source source;
    /** The current batch; after the end, the last one; and for an empty stream, one without rows. */
    Batch batch;

    Keys keys = new Keys(0);
    int row;

    Cursor(Schema schema, KeyedBatch.Source source) {
        this.source = source;
        this.batch = new BatchBuilder(schema, 0).build();
    }

    /** Whether there is a current row. Moves to the next batch if this one is used up. */
    boolean hasRow() {
        if (!inBatch()) {
            KeyedBatch next = source.next();
            if (next == null) {
                return false;
            }
            batch = next.rows();
            keys = next.keys();
            row = 0;
        }
        return true;
    }

    boolean inBatch() {
        return row < batch.size();
    }

    boolean hasKey(Keys others, int otherRow) {
        return hasRow() && keys.compare(row, others, otherRow) == 0;
    }

    /** Takes the rows of this batch that have the current key. */
    Batch takeRun() {
        int start = row;
        row = keys.endOfRun(start);
        return batch.slice(start, row);
    }

    /** Which of the two current rows comes first. A stream that has ended comes last. */
    int compareTo(Cursor other) {
        if (inBatch() && other.inBatch()) {
            return keys.compare(row, other.keys, other.row);
        }
        return inBatch() ? -1 : 1;
    }
}
