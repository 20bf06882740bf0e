package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.run.RunContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;

/** The services of one running copy of a {@link TaskStep}. */
public interface StepContext extends StepEnvironment, RunContext {
    /** The rows of all hops but those from info steps. With no such hop, it is empty. */
    Input input();

    /** The rows from one step. It is an error if no hop comes from there. Do not also read them through {@link #input()}. */
    Input input(String step);

    Outputs outputs();

    Counters counters();

    /** The live counters of each copy of another step. */
    List<Counters> countersOf(String step);

    /** Waits until one copy of another step has finished, or all its copies if {@code copy} is negative. */
    void awaitStep(String step, int copy);

    /** Tells how much of its input a source has read, in any unit, for the progress display. */
    void progress(long done, long total);

    /** How long one copy of another step has run. */
    Duration elapsedOf(String step, int copy);

    /** Adds to the transformation's result rows. Once this is called, even with no batch, they replace the previous ones. */
    void addResultRows(List<Batch> rows);

    void addResultFile(ResultFile file);

    /** Ends the transformation early and without error: its sources stop, and the rows under way are dealt with. */
    void stopSources();

    /** Stops every step at once, this one included, and without error. What they have not committed is undone. */
    void stopAll();

    /** A share of the process's memory budget, for rows that the step holds on to. Given back when the step ends. */
    MemoryBudget.Reservation reserveMemory();

    /** A new temporary file for rows that do not fit, removed when it is closed or the step ends. */
    SpillFile newSpillFile();

    /** One thread for each processor, shared by the process, for parts of the work that never wait on the engine. */
    Executor workers();
}
