package dev.samovar.kernel.server.history;

import dev.samovar.kernel.run.StepStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The run of one file within a top-level run, with those that it has called.
 *
 * @param calledBy the entry of the calling job
 * @param entries of a job: the latest execution of each entry that has been reached
 * @param omittedChildren how many calls are left out, because a loop keeps only its latest
 */
public record RunNode(
        String id,
        String name,
        String file,
        FileKind kind,
        @Nullable String calledBy,
        RunStatus status,
        Instant started,
        @Nullable Instant ended,
        List<StepProgress> steps,
        List<EntryProgress> entries,
        List<RunNode> children,
        long omittedChildren) {

    /** @param fractionDone how much of its input a source has read, if it knows */
    public record StepProgress(
            String name,
            int copy,
            StepStatus.State state,
            Counts counts,
            long elapsedMillis,
            @Nullable Double fractionDone) {}

    /** @param status FAILED stands for any false result; {@code errors} tells a failure from a plain "no" */
    public record EntryProgress(
            String name,
            RunStatus status,
            long executions,
            long errors,
            Instant started,
            @Nullable Instant ended) {}

    /** As it stands after the server has died under it. */
    RunNode interrupted() {
        return new RunNode(
                id,
                name,
                file,
                kind,
                calledBy,
                status.hasEnded() ? status : RunStatus.INTERRUPTED,
                started,
                ended,
                steps.stream()
                        .map(step -> step.state() != StepStatus.State.RUNNING
                                ? step
                                : new StepProgress(
                                        step.name(),
                                        step.copy(),
                                        StepStatus.State.STOPPED,
                                        step.counts(),
                                        step.elapsedMillis(),
                                        step.fractionDone()))
                        .toList(),
                entries.stream()
                        .map(entry -> entry.status().hasEnded()
                                ? entry
                                : new EntryProgress(
                                        entry.name(),
                                        RunStatus.INTERRUPTED,
                                        entry.executions(),
                                        entry.errors(),
                                        entry.started(),
                                        null))
                        .toList(),
                children.stream().map(RunNode::interrupted).toList(),
                omittedChildren);
    }
}
