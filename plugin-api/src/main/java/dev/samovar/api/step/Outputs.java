package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Rejects;
import java.util.Map;

/** A step's outputs. Rows emitted here are copied or distributed to all of its hops but the error hop. */
public interface Outputs extends Output {
    /** The hop to one step. It is an error if there is none. */
    Output target(String step);

    /**
     * Divides a batch between steps: each gets the rows that are marked for it. Unlike separate calls to {@link
     * #target}, this lets a preview show the rows in their order.
     */
    default void route(Batch batch, Map<String, boolean[]> rowsByStep) {
        rowsByStep.forEach((step, rows) -> target(step).emit(batch.filter(row -> rows[row])));
    }

    /** Whether error handling is on, so that {@link #reject} returns. */
    boolean handlesErrors();

    /**
     * Sends a row, unchanged, down the error hop. Without error handling, this fails the step with the rejection's
     * message, and adds the row's number if {@code input} is the batch that was read last.
     */
    void reject(Batch input, int row, Rejection rejection);

    /**
     * Emits {@code result}, which has one row for each of {@code input}, without the rejected rows, and rejects those.
     * Without error handling, the rows before the first are passed on and the step fails.
     */
    default void emit(Batch input, Batch result, Rejects rejects) {
        if (rejects.isEmpty()) {
            emit(result);
            return;
        }
        if (!handlesErrors()) {
            emit(result.slice(0, rejects.byRow().firstKey()));
        }
        // First, so that they are kept even if a later step fails on one of the good rows.
        rejects.byRow().forEach((row, rejection) -> reject(input, row, rejection));
        emit(result.filter(row -> !rejects.contains(row)));
    }
}
