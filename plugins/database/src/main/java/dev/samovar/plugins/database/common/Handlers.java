package dev.samovar.plugins.database.common;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Task;
import java.util.function.Function;

/** Makes an {@link Operator} of a function, for steps whose state is all made when they bind. */
public final class Handlers {
    private Handlers() {}

    /** The work on a stream whose layout is known. */
    @FunctionalInterface
    public interface Handler {
        void accept(Batch batch);

        default void finish() {}
    }

    /**
     * {@code binder} is called just before the first batch: as in Kettle, a step that gets no rows asks nothing of its
     * tables, which another step may create meanwhile.
     */
    public static Task onFirstBatch(Function<Schema, Handler> binder) {
        return context -> {
            if (context.input().hasMore()) {
                Handler handler = binder.apply(context.input().schema().orElseThrow());
                context.input().forEach(handler::accept);
                handler.finish();
            }
        };
    }
}
