package dev.samovar.plugins.sets.key;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import org.jspecify.annotations.Nullable;

/** Finds where the key changes from one row of a stream to the next. */
public final class KeyChanges {
    private final KeyEncoder encoder;
    private @Nullable Keys previous;

    /**
     * The runs of equal keys in one batch.
     *
     * @param starts the rows whose key is not that of the row before; the stream's first row is one
     * @param count how many of {@code starts} there are
     */
    public record Runs(int[] starts, int count) {
        /** Where the batch's last run starts, if {@code count} is not 0. */
        public int lastStart() {
            return starts[count - 1];
        }

        /** For each row, {@code before} plus the number of runs that have started. */
        public Column numbered(long before, int rows) {
            long[] numbers = new long[rows];
            for (int row = 0, run = 0; row < rows; row++) {
                run += run < count && starts[run] == row ? 1 : 0;
                numbers[row] = before + run;
            }
            return Column.ofLongs(ValueType.INTEGER, numbers, null, rows);
        }
    }

    public KeyChanges(KeyEncoder encoder) {
        this.encoder = encoder;
    }

    /** The runs in the stream's next batch, which has at least one row. */
    public Runs next(Batch batch) {
        Keys keys = encoder.encode(batch);
        int[] starts = new int[batch.size()];
        int count = previous == null || keys.compare(0, previous, previous.size() - 1) != 0 ? 1 : 0;
        previous = keys;
        return new Runs(starts, addStarts(keys, starts, count));
    }

    private static int addStarts(Keys keys, int[] starts, int before) {
        int count = before;
        for (int row = 1; row < starts.length; row++) {
            starts[count] = row;
            count += keys.compare(row, keys, row - 1) != 0 ? 1 : 0;
        }
        return count;
    }

    /** Of the stream's next batch, the first row of each run. */
    public Batch firstRows(Batch batch) {
        Runs runs = next(batch);
        return runs.count() == batch.size() ? batch : batch.select(runs.starts(), runs.count());
    }
}
