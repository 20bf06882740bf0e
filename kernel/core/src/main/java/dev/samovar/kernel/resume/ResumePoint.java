package dev.samovar.kernel.resume;

import dev.samovar.api.run.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a job stood when an entry failed, and with what.
 *
 * @param variables those that the run had set, and empty for one that it had removed. The others, passwords from
 *     kettle.properties among them, are read afresh when it is resumed
 * @param topLevelVariables likewise, for those set in the scope of the whole run
 */
public record ResumePoint(
        Map<String, Optional<String>> variables, Map<String, Optional<String>> topLevelVariables, Position position) {

    /** An entry that is due. {@code copy} counts the entries of the same name before it. */
    public record Pending(String entry, int copy, Result previous, Optional<Boolean> flag) {}

    /** A work list, and how far its first entry had come: with the files that it calls, or the branches that it launches. */
    public record Position(List<Pending> workList, Optional<Calls> calls, List<Branch> branches) {}

    /** The calls of one file that had succeeded, and the job that the next one was in. */
    public record Calls(String file, List<Return> done, Optional<ResumePoint> inner) {}

    /** A parallel branch: its result if it had ended well, and otherwise where it stood. */
    public record Branch(Result result, Optional<Position> position) {}

    /**
     * What one call, or several in a row, had made of the result that it was given.
     *
     * @param change the differences of the counters, and the files that follow those kept
     */
    public record Return(long times, Result change, int keptFiles, boolean replacesRows) {}

    /** Starts a job at an entry, as if nothing came before it. */
    public static ResumePoint startingAt(String entry, int copy) {
        return new ResumePoint(
                Map.of(),
                Map.of(),
                new Position(
                        List.of(new Pending(entry, copy, Result.EMPTY, Optional.empty())),
                        Optional.empty(),
                        List.of()));
    }

    /** The entries that lead to the one that failed, from the outermost job inwards. Of parallel branches, the first. */
    public List<String> entries() {
        Position at = position;
        while (!at.branches().isEmpty()) {
            at = at.branches().stream()
                    .flatMap(branch -> branch.position().stream())
                    .findFirst()
                    .orElseThrow();
        }
        List<String> entries = new ArrayList<>(List.of(at.workList().get(0).entry()));
        at.calls().flatMap(Calls::inner).ifPresent(inner -> entries.addAll(inner.entries()));
        return entries;
    }
}
