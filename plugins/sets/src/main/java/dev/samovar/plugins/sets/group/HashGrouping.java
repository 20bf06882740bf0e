package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.RowStore;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Output;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyTable;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.BoundedTable;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.Arrays;

/**
 * Groups rows in a hash table. Once that is full, the rows of further keys are sorted instead. Either way a group sees its
 * rows in their order, so spilling changes no result.
 */
final class HashGrouping {
    /** Up to this many groups come in the order of Kettle's hash map, so that an output file is the same as Kettle's. */
    private static final int MOST_IN_KETTLES_ORDER = 100_000;

    private static final int KETTLES_LEAST_BUCKETS = 8192;

    private final int[] keyFields;
    private final Schema keyLayout;
    private final Schema output;
    private final Workspace workspace;
    private final KeyEncoder key;
    private final Aggregates aggregates;
    private final Sorter overflow;

    HashGrouping(Schema input, Grouping grouping, Schema output, Workspace workspace) {
        this.keyFields = grouping.keyFields();
        this.keyLayout = grouping.keys();
        this.output = output;
        this.workspace = workspace;
        this.key = KeyEncoder.exact(input, keyFields, workspace.conversions().emptyIsNull());
        this.aggregates = grouping.aggregates(workspace.another());
        this.overflow = new Sorter(workspace.another(), key);
    }

    void run(Input input, Output out) {
        BoundedTable table = new BoundedTable(workspace);
        groupInTable(input, table, out);
        table.clear();
        ConsecutiveGroups.summarise(
                overflow.sorted(),
                key,
                aggregates,
                RunRows.first(),
                (first, results) -> out.emit(Steps.beside(output, keysOf(first), results)));
    }

    private void groupInTable(Input input, BoundedTable table, Output out) {
        RowStore keys = new RowStore(new BatchBuilder(keyLayout, 0).build());
        for (Batch batch : input) {
            int[] groups = table.number(key.encode(batch));
            aggregates.add(batch, groups, table.size());
            if (table.isFull()) {
                overflow.add(batch.filter(row -> groups[row] < 0));
            } else if (table.size() > keys.size()) {
                int[] rows = KeyTable.firstRows(groups, keys.size());
                keys.append(keysOf(batch).select(rows, rows.length));
            }
            table.charge(keys.memorySize() + 3 * aggregates.memorySize() / 2);
        }
        Aggregates.Results results = aggregates.finish(keys.size());
        BatchSource groups = BatchSource.chunks(
                keys.size(),
                keys.batchRows(),
                (from, to) -> Steps.beside(output, keys.slice(from, to), results.read(from, to)));
        (table.isFull() || keys.size() > MOST_IN_KETTLES_ORDER ? groups : inKettlesOrder(groups, keys.size()))
                .forEach(out::emit);
    }

    private Batch keysOf(Batch batch) {
        return Steps.converted(batch.project(keyLayout, keyFields), Steps.upTo(keyFields.length));
    }

    /** By the bucket of a {@link java.util.HashMap} that is three quarters full at most, and then as first seen. */
    private BatchSource inKettlesOrder(BatchSource groups, int count) {
        int mask = Math.max(KETTLES_LEAST_BUCKETS, Integer.highestOneBit((4 * count - 1) / 3) << 1) - 1;
        Schema placed = output.append(Steps.counter("bucket"));
        BatchSource withBuckets = groups.map(batch -> {
            Batch keys = batch.project(keyLayout, Steps.upTo(keyFields.length));
            int[] buckets = new int[batch.size()];
            for (int row = 0; row < buckets.length; row++) {
                int hash = Arrays.deepHashCode(keys.row(row).values());
                buckets[row] = (hash ^ (hash >>> 16)) & mask;
            }
            return batch.append(placed, Steps.integers(buckets));
        });
        return Sorter.sort(workspace.another(), KeyEncoder.exact(placed, new int[] {output.size()}, false), withBuckets)
                .map(batch -> batch.project(output, Steps.upTo(output.size())));
    }
}
