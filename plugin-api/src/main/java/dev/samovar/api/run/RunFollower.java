package dev.samovar.api.run;

import java.util.Optional;

/**
 * Follows runs of files from start to end. An {@link Extension}. The one with the id {@link #LOG_TABLES} is loaded only
 * for a file that has a {@link LogTable}.
 */
public interface RunFollower {
    String POINT = "run-follower";
    String LOG_TABLES = "log-tables";

    /**
     * Called before any step or entry. To throw fails the run. The context has the file's own variables, lasts until
     * {@link Following#ended} has returned, and is never stopped, so that a stop can be recorded too.
     */
    Following follow(RunContext context);

    /** One run that is being followed. It is called on the run's threads, perhaps on several at once. */
    interface Following {
        Following NONE = new Following() {};

        /** What {@link Execution#logged} is to answer. */
        default Optional<LoggedRun> logged() {
            return Optional.empty();
        }

        /** A finished log line of the run, or of one that it has called. */
        default void logLine(String line) {}

        /** A copy of a step is about to open. Its counters are live. */
        default void stepCreated(String step, int copy, Counters counters) {}

        default void entryStarted(String entry) {}

        default void entryEnded(String entry, Result result) {}

        /** A run has begun that this one calls, directly or through others. */
        default void called(Execution run) {}

        /** Called last, once the run has committed or undone its work. To throw fails the run. */
        default void ended(Result result) {}
    }
}
