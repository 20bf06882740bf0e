package dev.samovar.kernel.run;

import dev.samovar.api.data.Batch;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import java.util.List;

/** Follows a top-level run and all that it calls. Called on the run's own threads. */
public interface RunListener {
    RunListener NONE = new RunListener() {};

    /** {@code steps} is empty for a job. */
    default void started(Execution execution, List<StepStatus> steps) {}

    default void ended(Execution execution, Result result) {}

    default void entryStarted(Execution job, String entry) {}

    default void entryEnded(Execution job, String entry, Result result) {}

    /** A step of the top-level transformation has passed rows on. */
    default void rowsPassed(StepStatus step, Batch rows) {}

    static RunListener all(List<RunListener> listeners) {
        return new RunListener() {
            @Override
            public void started(Execution execution, List<StepStatus> steps) {
                listeners.forEach(listener -> listener.started(execution, steps));
            }

            @Override
            public void ended(Execution execution, Result result) {
                listeners.forEach(listener -> listener.ended(execution, result));
            }

            @Override
            public void entryStarted(Execution job, String entry) {
                listeners.forEach(listener -> listener.entryStarted(job, entry));
            }

            @Override
            public void entryEnded(Execution job, String entry, Result result) {
                listeners.forEach(listener -> listener.entryEnded(job, entry, result));
            }

            @Override
            public void rowsPassed(StepStatus step, Batch rows) {
                listeners.forEach(listener -> listener.rowsPassed(step, rows));
            }
        };
    }
}
