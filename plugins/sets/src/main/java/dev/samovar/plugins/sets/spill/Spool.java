package dev.samovar.plugins.sets.spill;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows kept in their order, to be read any number of times: in memory while the budget lasts, and then on disk. */
public final class Spool {
    private static final int SMALL_ROWS = Batch.TARGET_ROWS / 4;
    private static final int SMALL_BYTES = 1 << 16;

    private final Workspace workspace;
    private final Workspace.Claim memory;
    /** By the number of their first row. */
    private final TreeMap<Long, Page> pages = new TreeMap<>();
    /** Small batches that are yet to be joined into a page. */
    private final List<Batch> pending = new ArrayList<>();

    private long pendingBytes;
    private long paged;
    private long size;
    private long heldBytes;
    private @Nullable SpillFile file;
    private long lastStart = -1;
    private @Nullable Batch lastRead;

    private record Page(Supplier<Batch> rows, long heldBytes) {}

    public Spool(Workspace workspace) {
        this.workspace = workspace;
        this.memory = workspace.newClaim();
    }

    /** How many rows were added, those that were discarded included. */
    public long size() {
        return size;
    }

    /** The first row that has not been discarded. */
    public long firstKept() {
        return pages.isEmpty() ? paged : pages.firstKey();
    }

    public void add(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        pending.add(batch.compact());
        pendingBytes += batch.memorySize();
        size += batch.size();
        if (size - paged >= SMALL_ROWS || pendingBytes >= SMALL_BYTES) {
            seal();
        }
    }

    private void seal() {
        if (pending.isEmpty()) {
            return;
        }
        Batch batch = Batch.concat(pending);
        long bytes = batch.memorySize();
        if (memory.covers(heldBytes + bytes)) {
            heldBytes += bytes;
            pages.put(paged, new Page(() -> batch, bytes));
        } else {
            file = file == null ? workspace.newSpillFile() : file;
            pages.put(paged, new Page(file.write(batch)::read, 0));
        }
        paged = size;
        pending.clear();
        pendingBytes = 0;
    }

    /** Some rows, starting with this one. */
    public Batch from(long row) {
        Batch page = pageOf(row);
        return page.slice((int) (row - lastStart), page.size());
    }

    /** Leaves the number of the page's first row in {@link #lastStart}. */
    private Batch pageOf(long row) {
        seal();
        Map.Entry<Long, Page> page = requireNonNull(pages.floorEntry(row));
        if (lastRead == null || lastStart != page.getKey()) {
            lastRead = page.getValue().rows().get();
            lastStart = page.getKey();
        }
        return lastRead;
    }

    /** These fields of the rows from {@code start} up to {@code end}, of which there is at least one. */
    public Batch range(long start, long end, int... fields) {
        List<Batch> parts = new ArrayList<>();
        for (long row = start; row < end; row += parts.get(parts.size() - 1).size()) {
            Batch page = pageOf(row);
            parts.add(page.project(page.schema().project(fields), fields)
                    .slice((int) (row - lastStart), (int) Math.min(page.size(), end - lastStart)));
        }
        return Batch.concat(parts);
    }

    /** All rows, from the first. */
    public BatchSource read() {
        return new BatchSource() {
            private long row;

            @Override
            public @Nullable Batch next() {
                Batch batch = row < size ? from(row) : null;
                row += batch == null ? 0 : batch.size();
                return batch;
            }
        };
    }

    /** Lets go of what lies before this row. */
    public void discardBefore(long row) {
        Long kept = pages.floorKey(row);
        while (kept != null && pages.firstKey() < kept) {
            heldBytes -= pages.pollFirstEntry().getValue().heldBytes();
        }
    }

    /** Starts again empty. */
    public void clear() {
        pages.clear();
        pending.clear();
        pendingBytes = 0;
        paged = 0;
        size = 0;
        heldBytes = 0;
        lastRead = null;
        memory.release();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
