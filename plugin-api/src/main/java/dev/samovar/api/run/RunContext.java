package dev.samovar.api.run;

import dev.samovar.api.error.RunStopped;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.api.variable.Variables;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The services of a running step or job entry. Thread-safe. */
public interface RunContext extends Environment {
    /** Sets a variable here and in the enclosing runs. A scope whose job does not exist is an error. */
    void setVariable(String name, @Nullable String value, VariableScope scope);

    /** What Kettle keeps in system properties: kettle.properties, {@code -D} options and JVM-scope variables. */
    Variables topLevelVariables();

    /**
     * Hands a resource to the engine. When the step or entry has ended without failing, the {@link
     * dev.samovar.api.file.Transactional} ones are committed, newest first. All are closed in any case.
     */
    <T extends AutoCloseable> T own(T resource);

    /**
     * Runs another file and waits for it. Its failure is logged and shows in the result. It is thrown only if the file
     * needs a plugin or setting that Samovar lacks.
     */
    Result run(Call call);

    /** Whether the run was stopped or has failed. Long loops that never call the engine must ask. */
    boolean isStopped();

    /** Runs the action, on another thread, if the run is stopped while this step or entry is at work: to cancel a query. */
    void onStop(Runnable action);

    /** Sleeps, and throws {@link RunStopped} as soon as the run is stopped. */
    void sleep(Duration duration);

    default void throwIfStopped() {
        if (isStopped()) {
            throw new RunStopped();
        }
    }
}
