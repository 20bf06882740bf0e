package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.Optional;

/** A task that is handed the batches of its main input: {@link #bind}, {@link #accept} for each, {@link #finish}. */
public interface Operator extends Task {
    /** Called before the first batch. A stream without rows may end without this call. */
    void bind(Schema input);

    void accept(Batch batch);

    /** Called after a clean end of the input, and never after a failure or stop. */
    default void finish() {}

    @Override
    default void run(StepContext context) {
        Input input = context.input();
        Optional<Schema> schema = input.schema();
        if (schema.isPresent()) {
            try {
                bind(schema.get());
            } catch (SamovarException e) {
                // Kettle looks fields up on the first row, so a stale name on a branch that gets none does no harm.
                if (e.code() != ErrorCode.MISSING_FIELD || input.hasMore()) {
                    throw e;
                }
            }
        }
        for (Batch batch : input) {
            accept(batch);
        }
        finish();
    }
}
