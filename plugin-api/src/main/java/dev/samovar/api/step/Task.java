package dev.samovar.api.step;

/** One running copy of a {@link TaskStep}, which pulls its own rows. {@link Operator} is the simpler, pushed form. */
@FunctionalInterface
public interface Task extends AutoCloseable {
    /**
     * Does all the work. If the run fails elsewhere or is stopped, reading and emitting throw {@code RunStopped}: an
     * input never just ends, so code after the loop over it runs only when all is well. Input left unread is discarded.
     */
    void run(StepContext context);

    /** Called once, whether {@link #run} returned, threw or was never called, and before the engine commits. */
    @Override
    default void close() {}
}
