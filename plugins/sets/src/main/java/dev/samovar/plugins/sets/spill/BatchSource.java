package dev.samovar.plugins.sets.spill;

import dev.samovar.api.data.Batch;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Batches that are pulled one at a time. Each has at least one row. */
@FunctionalInterface
public interface BatchSource {
    /** The next batch, or null at the end, and from then on. */
    @Nullable
    Batch next();

    default void forEach(Consumer<Batch> action) {
        for (Batch batch = next(); batch != null; batch = next()) {
            action.accept(batch);
        }
    }

    /** Each batch as the function changes it. Those that it leaves without rows are passed over. */
    default BatchSource map(UnaryOperator<Batch> function) {
        return () -> {
            for (Batch batch = next(); batch != null; batch = next()) {
                Batch changed = function.apply(batch);
                if (changed.size() > 0) {
                    return changed;
                }
            }
            return null;
        };
    }
}
