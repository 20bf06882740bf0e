package dev.samovar.plugins.sets.spill;

import dev.samovar.api.data.Batch;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.Keys;
import org.jspecify.annotations.Nullable;

/** At least one row, and the key of each. */
public record KeyedBatch(Batch rows, Keys keys) {
    /** Keyed batches that are pulled one at a time. */
    @FunctionalInterface
    public interface Source {
        /** The next batch, or null at the end, and from then on. */
        @Nullable
        KeyedBatch next();
    }

    public static Source source(BatchSource batches, KeyEncoder encoder) {
        return () -> {
            Batch batch = batches.next();
            return batch == null ? null : new KeyedBatch(batch, encoder.encode(batch));
        };
    }
}
