package dev.samovar.kernel.server.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A top-level run, as lists show it. Passwords are masked.
 *
 * @param file its path in the workspace; the whole path of one that was submitted
 * @param outcome present once it has ended by itself or been stopped
 */
public record RunSummary(
        String id,
        String name,
        String file,
        FileKind kind,
        RunStatus status,
        Origin origin,
        Map<String, String> parameters,
        Instant submitted,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable RunOutcome outcome) {

    public enum Trigger {
        API,
        CARTE,
        SCHEDULE
    }

    /**
     * Who asked for the run.
     *
     * @param attempt 1, or more for a schedule's retries
     * @param carteId the id by which Carte's clients know the run, if that is not its own
     */
    public record Origin(
            Trigger trigger,
            String user,
            @Nullable String schedule,
            int attempt,
            @Nullable String resumedFrom,
            @Nullable String carteId) {
        public static Origin of(Trigger trigger, String user) {
            return new Origin(trigger, user, null, 1, null, null);
        }
    }

    /**
     * @param exitCode what pan or kitchen would have exited with
     * @param error the first error in the log of a run that did not succeed
     * @param resumeAt the entry that the job can be resumed from, after those that lead to it from the outer jobs
     */
    public record RunOutcome(
            int exitCode,
            boolean result,
            int exitStatus,
            long entryNumber,
            Counts counts,
            long resultRows,
            @Nullable String error,
            @Nullable List<String> resumeAt) {}

    RunSummary resumed() {
        RunOutcome old = requireNonNull(outcome);
        return endedAt(
                requireNonNull(ended),
                status,
                new RunOutcome(
                        old.exitCode(),
                        old.result(),
                        old.exitStatus(),
                        old.entryNumber(),
                        old.counts(),
                        old.resultRows(),
                        old.error(),
                        null));
    }

    public RunSummary with(RunStatus newStatus) {
        return new RunSummary(id, name, file, kind, newStatus, origin, parameters, submitted, started, ended, outcome);
    }

    public RunSummary startedAt(Instant time) {
        return new RunSummary(id, name, file, kind, RunStatus.RUNNING, origin, parameters, submitted, time, null, null);
    }

    public RunSummary endedAt(Instant time, RunStatus endStatus, @Nullable RunOutcome end) {
        return new RunSummary(id, name, file, kind, endStatus, origin, parameters, submitted, started, time, end);
    }
}
