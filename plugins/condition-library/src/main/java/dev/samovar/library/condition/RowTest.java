package dev.samovar.library.condition;

import dev.samovar.api.data.Batch;
import java.util.Arrays;

/** A {@link Condition} fitted to a layout. A value that cannot be compared is an error. Not thread-safe. */
@FunctionalInterface
public interface RowTest {
    /** Sets {@code result} for the rows that are {@code wanted}, and leaves it as it is for the others. */
    void evaluate(Batch batch, boolean[] wanted, boolean[] result);

    /** For each row, whether the condition holds. */
    default boolean[] evaluate(Batch batch) {
        boolean[] wanted = new boolean[batch.size()];
        Arrays.fill(wanted, true);
        boolean[] result = new boolean[batch.size()];
        evaluate(batch, wanted, result);
        return result;
    }

    /** The rows for which the condition holds. */
    default Batch filter(Batch batch) {
        boolean[] holds = evaluate(batch);
        return batch.filter(row -> holds[row]);
    }
}
