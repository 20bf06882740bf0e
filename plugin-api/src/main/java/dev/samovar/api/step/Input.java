package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stream of batches, each with at least one row and the same layout. It can be read once, by one thread at a time.
 * Every method may wait, and throws {@code RunStopped} if the run is stopped or fails meanwhile.
 */
public interface Input extends Iterable<Batch> {
    /** Waits for the first batch or the end. Empty only for a stream that has ended without rows or a layout. */
    Optional<Schema> schema();

    /** Waits for a batch or the end, and takes nothing. */
    boolean hasMore();

    /** The next batch, or null at the end. */
    @Nullable
    Batch next();

    @Override
    default Iterator<Batch> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return hasMore();
            }

            @Override
            public Batch next() {
                Batch batch = Input.this.next();
                if (batch == null) {
                    throw new NoSuchElementException();
                }
                return batch;
            }
        };
    }
}
