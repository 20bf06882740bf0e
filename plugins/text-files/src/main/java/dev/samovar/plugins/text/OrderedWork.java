package dev.samovar.plugins.text;

import dev.samovar.api.error.RunStopped;
import dev.samovar.api.step.StepContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs pieces of work on the shared workers, a few ahead, and hands back their results in order. For one thread. */
final class OrderedWork<T> {
    private static final int LOOK_AHEAD = Math.min(16, 2 * Runtime.getRuntime().availableProcessors());

    /** So few pieces are done by the caller, which spares a small file the start of any thread. */
    private static final int INLINE_PIECES = 2;

    private final StepContext context;
    private final Deque<FutureTask<T>> pending = new ArrayDeque<>();
    private long submitted;

    OrderedWork(StepContext context) {
        this.context = context;
    }

    void submit(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        pending.add(task);
        if (++submitted > INLINE_PIECES) {
            context.workers().execute(task);
        } else {
            task.run();
        }
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    /** Whether the oldest piece should be taken before another is submitted. */
    boolean isDue() {
        return !pending.isEmpty()
                && (pending.size() >= LOOK_AHEAD || pending.element().isDone());
    }

    /** The result of the oldest piece. */
    T take() {
        FutureTask<T> task = pending.remove();
        // Does nothing if a worker has begun it.
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
