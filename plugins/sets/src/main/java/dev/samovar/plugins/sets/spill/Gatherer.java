package dev.samovar.plugins.sets.spill;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.RowStore;
import dev.samovar.plugins.sets.key.Futures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The rows of a store in a given order. When there are many, workers fetch the next batches ahead of time. */
final class Gatherer implements BatchSource {
    private static final int FEW_ROWS = 1 << 16;

    private final Executor workers;
    private final Workspace.Claim memory;
    private final int batchRows;
    private final int lookAhead;
    private final Deque<FutureTask<Batch>> ahead = new ArrayDeque<>();
    private @Nullable RowStore store;
    private int[] order;
    private int position;

    /** The claim is released when the last row has been fetched. */
    Gatherer(RowStore store, int[] order, Executor workers, Workspace.Claim memory) {
        this.store = store;
        this.order = order;
        this.workers = workers;
        this.memory = memory;
        this.batchRows = store.batchRows();
        // One processor is this step's, and one the next step's.
        int spare = Runtime.getRuntime().availableProcessors() - 2;
        this.lookAhead = order.length < FEW_ROWS ? 0 : Math.max(0, Math.min(spare, 8));
    }

    @Override
    public @Nullable Batch next() {
        RowStore rows = store;
        if (rows == null) {
            return null;
        }
        while (position < order.length && ahead.size() <= lookAhead) {
            int[] numbers = order;
            int start = position;
            int end = Math.min(order.length, start + batchRows);
            position = end;
            FutureTask<Batch> task = new FutureTask<>(() -> rows.gather(numbers, start, end));
            if (!ahead.isEmpty()) {
                workers.execute(task);
            }
            ahead.add(task);
        }
        FutureTask<Batch> first = ahead.remove();
        first.run();
        Batch batch = Futures.result(first);
        if (position == order.length && ahead.isEmpty()) {
            store = null;
            order = new int[0];
            memory.release();
        }
        return batch;
    }
}
