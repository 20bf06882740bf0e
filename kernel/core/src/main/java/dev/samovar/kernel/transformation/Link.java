package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import java.util.Optional;

/** The way from one step copy to another: a queue, or a direct call if the two are fused. */
interface Link {
    /** Takes a batch of at least one row. */
    void put(Batch batch);

    /** The producer has finished. {@code schema} serves a stream that had no rows. */
    void end(Optional<Schema> schema);

    /** The producer has failed or was stopped. */
    void abort();
}
