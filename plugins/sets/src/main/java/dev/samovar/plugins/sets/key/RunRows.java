package dev.samovar.plugins.sets.key;

import dev.samovar.api.data.Batch;
import org.jspecify.annotations.Nullable;

/** Picks the first or the last row of each run of equal keys, as the runs end. */
public final class RunRows {
    private final boolean last;
    private @Nullable Batch open;

    private RunRows(boolean last) {
        this.last = last;
    }

    public static RunRows first() {
        return new RunRows(false);
    }

    public static RunRows last() {
        return new RunRows(true);
    }

    /** One row for each run that ends in, or just before, the stream's next batch. */
    public Batch ended(Batch batch, KeyChanges.Runs runs) {
        int[] starts = runs.starts();
        int[] sources = new int[runs.count()];
        int[] rows = new int[runs.count()];
        int count = 0;
        for (int run = open == null ? 1 : 0; run < runs.count(); run++) {
            int before = run == 0 ? -1 : starts[run - 1];
            int row = last ? starts[run] - 1 : before;
            sources[count] = row < 0 ? 1 : 0;
            rows[count++] = Math.max(row, 0);
        }
        Batch ended = count > 0 && sources[0] == 1
                ? Batch.gather(batch.schema(), new Batch[] {batch, open}, sources, rows, count)
                : batch.select(rows, count);
        if (last || runs.count() > 0) {
            int row = last ? batch.size() - 1 : runs.lastStart();
            open = batch.slice(row, row + 1);
        }
        return ended;
    }

    /** The row of the run that the end of the stream ends. Null for an empty stream, and when asked again. */
    public @Nullable Batch finish() {
        Batch row = open;
        open = null;
        return row;
    }
}
