package dev.samovar.kernel.run;

import dev.samovar.api.error.RunStopped;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells one piece of work, and all that it has started, to stop. Thread-safe. */
public final class StopSignal implements AutoCloseable {
    private final @Nullable StopSignal parent;
    private final Runnable stopThis = this::stop;
    private final Set<Runnable> actions = new LinkedHashSet<>();
    private final CountDownLatch stopped = new CountDownLatch(1);

    public StopSignal() {
        this(null);
    }

    private StopSignal(@Nullable StopSignal parent) {
        this.parent = parent;
    }

    /** A signal that stops with this one, until it is closed. */
    public StopSignal child() {
        StopSignal child = new StopSignal(this);
        onStop(child.stopThis);
        return child;
    }

    /** The action must not block. It runs at once if the signal has already been given. */
    public void onStop(Runnable action) {
        synchronized (actions) {
            if (!isStopped()) {
                actions.add(action);
                return;
            }
        }
        action.run();
    }

    public void stop() {
        List<Runnable> due;
        synchronized (actions) {
            stopped.countDown();
            due = List.copyOf(actions);
            actions.clear();
        }
        due.forEach(Runnable::run);
    }

    public boolean isStopped() {
        return stopped.getCount() == 0;
    }

    void sleep(Duration duration) {
        try {
            if (stopped.await(TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS)) {
                throw new RunStopped();
            }
        } catch (InterruptedException e) {
            throw new RunStopped();
        }
    }

    /** The work has ended: its actions will not run. */
    @Override
    public void close() {
        synchronized (actions) {
            actions.clear();
        }
        if (parent != null) {
            synchronized (parent.actions) {
                parent.actions.remove(stopThis);
            }
        }
    }
}
