package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Batch;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.BatchSource;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Aggregates each run of rows with equal keys. */
public final class ConsecutiveGroups {
    private final Aggregates aggregates;
    private boolean open;

    /**
     * The groups that a batch has ended. The first is the one that was open before it, if there was one.
     *
     * @param groups for each row before the batch's last run, its row in {@code results}
     */
    public record Ended(Batch results, int[] groups) {}

    public ConsecutiveGroups(Aggregates aggregates) {
        this.aggregates = aggregates;
    }

    /** Gives, for some groups at a time, one row of each and its results. */
    public static void summarise(
            BatchSource input, KeyEncoder key, Aggregates aggregates, RunRows rows, BiConsumer<Batch, Batch> output) {
        KeyChanges changes = new KeyChanges(key);
        ConsecutiveGroups groups = new ConsecutiveGroups(aggregates);
        input.forEach(batch -> {
            KeyChanges.Runs runs = changes.next(batch);
            Batch chosen = rows.ended(batch, runs);
            Ended ended = groups.accept(batch, runs);
            if (ended != null) {
                output.accept(chosen, ended.results());
            }
        });
        Batch last = rows.finish();
        if (last != null) {
            output.accept(last, groups.finish());
        }
    }

    /** Takes the stream's next batch. Null if that ends no group. */
    public @Nullable Ended accept(Batch batch, KeyChanges.Runs runs) {
        int count = runs.count() - (open ? 0 : 1);
        Ended ended = null;
        Batch rest = batch;
        if (count > 0) {
            int[] groups = groupsOf(runs, batch.size());
            aggregates.add(batch, groups, count);
            ended = new Ended(aggregates.finish(count).read(0, count), groups);
            rest = batch.slice(runs.lastStart(), batch.size());
        }
        aggregates.add(rest, new int[rest.size()], 1);
        open = true;
        return ended;
    }

    /** For each row, the number of its group; and -1 in the last run, which goes on. */
    private int[] groupsOf(KeyChanges.Runs runs, int size) {
        int[] groups = new int[size];
        int[] starts = runs.starts();
        int end = runs.lastStart();
        for (int row = 0, run = 0, before = open ? 0 : -1; row < end; row++) {
            run += starts[run] == row ? 1 : 0;
            groups[row] = before + run;
        }
        Arrays.fill(groups, end, size, -1);
        return groups;
    }

    /** The results of the last group. */
    public Batch finish() {
        return aggregates.finish(1).read(0, 1);
    }
}
