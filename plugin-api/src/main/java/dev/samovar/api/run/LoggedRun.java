package dev.samovar.api.run;

import java.time.Instant;

/**
 * A run's place in its log table.
 *
 * @param rangeStart where the last successful run's range has ended, for loading only what is new
 */
public record LoggedRun(long batchId, Instant rangeStart, Instant rangeEnd) {
    /** What Kettle reports without a log table: a range from 1900 to the start of the run. */
    public static LoggedRun withoutTable(Execution run) {
        Instant beginning = Instant.ofEpochMilli(-2_208_992_400_000L);
        return new LoggedRun(run.file().isJob() ? -1 : 0, beginning, run.startTime());
    }
}
