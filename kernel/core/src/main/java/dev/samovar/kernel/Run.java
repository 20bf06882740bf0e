package dev.samovar.kernel;

import dev.samovar.api.run.Result;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Patience;
import dev.samovar.kernel.run.Session;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A top-level run that has been started. Thread-safe. */
public final class Run {
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    /** Null once the run has ended, so that whoever keeps this object does not keep the plugins that it ran on. */
    private final AtomicReference<@Nullable Active> active = new AtomicReference<>();

    private record Active(Session session, PluginHost.Lease lease, Thread thread) {}

    Run(Session session, PluginHost.Lease lease) {
        Thread thread = new Thread(
                () -> {
                    Outcome ended = Outcome.failedWhile(Outcome.Stage.RUNNING);
                    try {
                        ended = session.run();
                    } finally {
                        end(ended);
                    }
                },
                "samovar run");
        thread.setDaemon(true);
        active.set(new Active(session, lease, thread));
        thread.start();
    }

    private void end(Outcome ended) {
        Active run = active.getAndSet(null);
        if (run != null) {
            try {
                try {
                    run.session().close();
                } finally {
                    run.lease().close();
                }
            } finally {
                outcome.complete(ended);
            }
        }
    }

    public Outcome await() {
        return outcome.join();
    }

    public java.util.concurrent.CompletionStage<Outcome> whenEnded() {
        return outcome.minimalCompletionStage();
    }

    /** The plugins that the run uses, and whether they have since been replaced; empty once it has ended. */
    public Optional<PluginHost.Lease> lease() {
        return Optional.ofNullable(active.get()).map(Active::lease);
    }

    /** Asks the run to stop, and returns at once. What does not stop is interrupted, and in the end abandoned. */
    public void stop() {
        Active run = active.get();
        if (run != null && !run.session().stopSignal().isStopped()) {
            run.session().stopSignal().stop();
            after(Patience.BEFORE_INTERRUPTING, late -> late.thread().interrupt());
            // Later than a transformation abandons its own steps, which it can do more gently.
            after(Patience.BEFORE_ABANDONING.plus(Patience.BEFORE_INTERRUPTING), late -> {
                late.session().log().error("The run did not stop when asked, and was abandoned.");
                end(new Outcome(Result.EMPTY.withSuccess(false).withStopped(true), Outcome.Stage.RUNNING));
            });
        }
    }

    private void after(Duration delay, Consumer<Active> action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> Optional.ofNullable(active.get()).ifPresent(action));
    }
}
