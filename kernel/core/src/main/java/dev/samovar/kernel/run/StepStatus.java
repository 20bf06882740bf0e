package dev.samovar.kernel.run;

import dev.samovar.api.run.Counters;
import java.time.Duration;

/** A live view of one step copy. */
public interface StepStatus {
    enum State {
        WAITING,
        RUNNING,
        FINISHED,
        STOPPED,
        FAILED
    }

    String name();

    int copy();

    State state();

    Counters counters();

    /** How long it has run, or ran. */
    Duration elapsed();

    /** How much of its input a source has read, from 0 to 1, if it knows. */
    java.util.OptionalDouble fractionDone();
}
