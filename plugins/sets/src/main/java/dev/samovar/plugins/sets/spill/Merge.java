package dev.samovar.plugins.sets.spill;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.plugins.sets.key.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted streams into one. */
public final class Merge implements BatchSource {
    private final Schema schema;
    private final List<KeyedBatch.Source> inputs;
    private final Ties ties;
    private final @Nullable Batch[] batches;
    private final Keys[] keys;
    private final int[] positions;
    /** The inputs that have a current row, in the order of those rows. */
    private final int[] queue;

    private final int[] sources = new int[Batch.TARGET_ROWS];
    private final int[] rows = new int[Batch.TARGET_ROWS];
    private int queued;
    private boolean started;
    private int exhausted = -1;

    /** The order of rows with equal keys from different inputs. */
    public enum Ties {
        BY_INPUT,
        /** That of Kettle's Sorted merge: the last input starts, and a row goes in front of an equal one that waits. */
        NEWEST_FIRST
    }

    public Merge(Schema schema, List<KeyedBatch.Source> inputs, Ties ties) {
        this.schema = schema;
        this.inputs = List.copyOf(inputs);
        this.ties = ties;
        this.batches = new Batch[inputs.size()];
        this.keys = new Keys[inputs.size()];
        this.positions = new int[inputs.size()];
        this.queue = new int[inputs.size()];
    }

    @Override
    public @Nullable Batch next() {
        for (int input = 0; !started && input < queue.length; input++) {
            refill(input);
        }
        started = true;
        if (exhausted >= 0) {
            refill(exhausted);
            exhausted = -1;
        }
        int count = 0;
        while (queued > 0 && count < rows.length && exhausted < 0) {
            int input = queue[0];
            sources[count] = input;
            rows[count++] = positions[input]++;
            if (positions[input] == keys[input].size()) {
                exhausted = input;
                System.arraycopy(queue, 1, queue, 0, --queued);
            } else if (queued > 1 && compare(input, queue[1]) >= 0) {
                int place = placeOf(input, 1) - 1;
                System.arraycopy(queue, 1, queue, 0, place);
                queue[place] = input;
            }
        }
        return count == 0 ? null : Batch.gather(schema, batches, sources, rows, count);
    }

    private void refill(int input) {
        KeyedBatch batch = inputs.get(input).next();
        batches[input] = batch == null ? null : batch.rows();
        if (batch != null) {
            keys[input] = batch.keys();
            positions[input] = 0;
            int place = placeOf(input, 0);
            System.arraycopy(queue, place, queue, place + 1, queued++ - place);
            queue[place] = input;
        }
    }

    private int placeOf(int input, int from) {
        int low = from;
        int high = queued - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = compare(input, queue[middle]);
            if (order == 0 && started) {
                return middle;
            }
            if (order > 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private int compare(int input, int other) {
        int order = keys[input].compare(positions[input], keys[other], positions[other]);
        return order == 0 && ties == Ties.BY_INPUT ? input - other : order;
    }
}
