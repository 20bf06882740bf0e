package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Schema;
import org.jspecify.annotations.Nullable;

/** Where a step sends rows. Thread-safe. A call waits while the next step is behind, and may throw {@code RunStopped}. */
public interface Output {
    /** Passes rows on. A batch of no rows only declares the layout. */
    void emit(Batch batch);

    /**
     * Passes on one row of boxed values, which are copied at once, as {@link BatchBuilder#add} does. The engine gathers
     * such rows into batches, and never lets them wait for long. Give the same schema object each time.
     */
    void emitRow(Schema schema, @Nullable Object... values);

    /** Tells the next steps the layout, in case no row follows. */
    default void declare(Schema schema) {
        emit(new BatchBuilder(schema, 0).build());
    }
}
