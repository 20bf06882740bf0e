package dev.samovar.plugins.sets.key;

import dev.samovar.api.error.RunStopped;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Waits for work that was handed to the engine's workers. */
public final class Futures {
    private Futures() {}

    /** What the task gave, or threw. */
    public static <T> T result(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
