package dev.samovar.plugins.sets.spill;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.RowStore;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.SpillFile;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.Keys;
import dev.samovar.plugins.sets.key.RadixSort;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of rows, stably. What outgrows the memory budget goes to disk in sorted runs, which are merged at the
 * end. It can be used again once its result has been read.
 */
public final class Sorter {
    /** How many runs are merged at once. Each has one batch in memory. */
    private static final int MOST_RUNS = 96;

    /** Keeps a run's arrays within the range of an int, however large the heap. */
    private static final long MOST_KEY_BYTES = 1L << 32;

    private final Workspace workspace;
    private final KeyEncoder encoder;
    private final Workspace.Claim memory;
    private final List<Keys> keys = new ArrayList<>();
    private final List<List<SpillFile.Ticket>> runs = new ArrayList<>();
    private Schema schema = Schema.EMPTY;
    private @Nullable RowStore rows;
    private @Nullable SpillFile file;
    private long keyBytes;

    public Sorter(Workspace workspace, KeyEncoder encoder) {
        this.workspace = workspace;
        this.encoder = encoder;
        this.memory = workspace.newClaim();
    }

    /** The rows of a stream in order. */
    public static BatchSource sort(Workspace workspace, KeyEncoder encoder, BatchSource input) {
        Sorter sorter = new Sorter(workspace, encoder);
        input.forEach(sorter::add);
        return sorter.sorted();
    }

    public void add(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (rows == null) {
            rows = new RowStore(batch);
            schema = batch.schema();
        }
        Keys added = encoder.encode(batch);
        keys.add(added);
        rows.append(batch);
        keyBytes += added.memorySize() + (long) RadixSort.BYTES_PER_ROW * batch.size();
        if (keyBytes > MOST_KEY_BYTES || !memory.covers(rows.memorySize() + keyBytes)) {
            runs.add(write(sortedInMemory()));
        }
    }

    /** The rows that were added, in order. */
    public BatchSource sorted() {
        if (runs.isEmpty()) {
            return sortedInMemory();
        }
        // The last run goes to disk too, which leaves the budget to the steps downstream.
        runs.add(write(sortedInMemory()));
        for (int first = 0; runs.size() > MOST_RUNS; first++) {
            first = first < runs.size() - 1 ? first : 0;
            int count = Math.min(MOST_RUNS, runs.size() - MOST_RUNS + 1);
            List<List<SpillFile.Ticket>> some = runs.subList(first, Math.min(runs.size(), first + count));
            List<SpillFile.Ticket> merged = write(merge(some));
            some.clear();
            runs.add(first, merged);
        }
        BatchSource merged = merge(runs);
        SpillFile written = requireNonNull(file);
        runs.clear();
        file = null;
        return () -> {
            Batch batch = merged.next();
            if (batch == null) {
                written.close();
            }
            return batch;
        };
    }

    private BatchSource sortedInMemory() {
        RowStore store = rows;
        if (store == null) {
            return () -> null;
        }
        Keys all = Keys.concat(keys);
        keys.clear();
        keyBytes = 0;
        rows = null;
        return new Gatherer(store, RadixSort.order(all, workspace.workers()), workspace.workers(), memory);
    }

    private List<SpillFile.Ticket> write(BatchSource run) {
        file = file == null ? workspace.newSpillFile() : file;
        List<SpillFile.Ticket> tickets = new ArrayList<>();
        for (Batch batch = run.next(); batch != null; batch = run.next()) {
            workspace.throwIfStopped();
            tickets.add(file.write(batch));
        }
        return tickets;
    }

    private BatchSource merge(List<List<SpillFile.Ticket>> some) {
        List<KeyedBatch.Source> inputs = new ArrayList<>();
        for (List<SpillFile.Ticket> run : some) {
            Iterator<SpillFile.Ticket> tickets = run.iterator();
            inputs.add(
                    KeyedBatch.source(() -> tickets.hasNext() ? tickets.next().read() : null, encoder));
        }
        return new Merge(schema, inputs, Merge.Ties.BY_INPUT);
    }
}
