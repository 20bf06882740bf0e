package dev.samovar.plugins.sets.spill;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.Steps;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Batches that are pulled one at a time. Each has at least one row. */
@FunctionalInterface
public interface BatchSource {
    /** The next batch, or null at the end, and from then on. */
    @Nullable
    Batch next();

    /** {@code count} rows, which the function makes {@code size} at a time, from one number up to another. */
    static BatchSource chunks(int count, int size, BiFunction<Integer, Integer, Batch> range) {
        AtomicLong position = new AtomicLong();
        return () -> {
            long from = position.getAndAdd(size);
            return from < count ? range.apply((int) from, (int) Math.min(count, from + size)) : null;
        };
    }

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

    /** For each batch, the batches that the function makes of it. */
    default BatchSource flatMap(Function<Batch, BatchSource> function) {
        BatchSource outer = this;
        return new BatchSource() {
            private BatchSource current = () -> null;

            @Override
            public @Nullable Batch next() {
                Batch batch = current.next();
                while (batch == null) {
                    Batch given = outer.next();
                    if (given == null) {
                        return null;
                    }
                    current = function.apply(given);
                    batch = current.next();
                }
                return batch;
            }
        };
    }

    /** With one more field, that numbers the rows from 0. */
    default BatchSource numbered() {
        AtomicLong count = new AtomicLong();
        return map(batch -> {
            long first = count.getAndAdd(batch.size());
            long[] numbers = new long[batch.size()];
            Arrays.setAll(numbers, row -> first + row);
            return batch.append(
                    batch.schema().append(Steps.counter("row")),
                    Column.ofLongs(ValueType.INTEGER, numbers, null, numbers.length));
        });
    }
}
