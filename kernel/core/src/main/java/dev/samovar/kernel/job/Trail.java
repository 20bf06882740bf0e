package dev.samovar.kernel.job;

import dev.samovar.api.run.Result;
import dev.samovar.kernel.model.EntryNode;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.resume.ResumePoint.Branch;
import dev.samovar.kernel.resume.ResumePoint.Calls;
import dev.samovar.kernel.resume.ResumePoint.Pending;
import dev.samovar.kernel.resume.ResumePoint.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one work list, to know at which entry it should be resumed. That is seldom the last one: a failure usually
 * leads to a mail and then to Abort. An entry with errors stays the one until the job is back on the path that it would
 * have taken without them. Where there is none, it is the last entry whose result chose the way.
 */
final class Trail {
    private final Resumption resumption;
    private Optional<Position> start;
    private @Nullable Mark mark;
    private boolean wasCutShort;

    /** @param waiting the length of the work list behind the entry */
    private record Mark(EntryNode entry, boolean hasErrors, int waiting, boolean isLost, Supplier<ResumePoint> point) {}

    Trail(Resumption resumption, Optional<Position> start) {
        this.resumption = resumption;
        this.start = start;
    }

    /** The saved work list, or else just this entry. */
    Deque<Due> workList(Due first) {
        Deque<Due> workList = new ArrayDeque<>();
        start.ifPresentOrElse(
                position -> position.workList()
                        .forEach(pending -> workList.add(new Due(
                                resumption.entry(pending), new AtomicReference<>(pending.previous()), pending.flag()))),
                () -> workList.add(first));
        return workList;
    }

    /** The parallel branches that the first entry had launched already, if any. */
    List<Branch> takeBranches() {
        List<Branch> branches = start.map(Position::branches).orElse(List.of());
        if (!branches.isEmpty()) {
            start = Optional.empty();
        }
        return branches;
    }

    Optional<CallRecord> begin(Due due, Deque<Due> waiting) {
        if (mark != null
                && mark.hasErrors()
                && (waiting.size() < mark.waiting() || resumption.isBackOnTrack(mark.entry(), due.entry()))) {
            mark = null;
        }
        Optional<Calls> saved = start.flatMap(Position::calls);
        start = Optional.empty();
        return resumption.isWanted() ? Optional.of(new CallRecord(resumption.session(), saved)) : Optional.empty();
    }

    /** @param aborts whether the entry has ended the job on purpose */
    void executed(Due due, Deque<Due> waiting, Result result, boolean aborts, Optional<CallRecord> calls) {
        if (calls.isEmpty() || (mark != null && (mark.hasErrors() || aborts))) {
            return;
        }
        CallRecord record = calls.get();
        if (!result.success()) {
            ResumePoint point = resumption.at(position(due, List.copyOf(waiting), record.progress(), List.of()));
            mark = new Mark(
                    due.entry(), result.errors() > due.handed().errors(), waiting.size(), record.isLost(), () -> point);
        } else if (due.entry().hops().stream().anyMatch(hop -> !hop.unconditional() && !hop.onSuccess())) {
            // Seldom needed, and in loops too frequent to copy the variables for.
            List<Due> behind = List.copyOf(waiting);
            mark = new Mark(
                    due.entry(),
                    false,
                    behind.size(),
                    record.isLost(),
                    () -> resumption.at(position(due, behind, record.progress(), List.of())));
        }
    }

    /** {@code launcher} holds the result that the branches were given. */
    void joined(Due launcher, Deque<Due> waiting, List<Result> results, List<Trail> trails) {
        if (!resumption.isWanted() || (mark != null && mark.hasErrors())) {
            return;
        }
        List<Branch> branches = new ArrayList<>();
        boolean lost = false;
        for (int i = 0; i < results.size(); i++) {
            Trail trail = trails.get(i);
            boolean unfinished = results.get(i).errors() > 0 || trail.wasCutShort;
            branches.add(new Branch(
                    results.get(i), unfinished ? trail.point().map(ResumePoint::position) : Optional.empty()));
            lost |= unfinished && trail.isLost();
        }
        if (branches.stream().anyMatch(branch -> branch.position().isPresent())) {
            ResumePoint point = resumption.at(position(launcher, List.copyOf(waiting), Optional.empty(), branches));
            mark = new Mark(launcher.entry(), true, waiting.size(), lost, () -> point);
        }
    }

    /** The job was stopped between two entries, with these still due. */
    void cutShort(Deque<Due> waiting) {
        wasCutShort = true;
        if (resumption.isWanted() && (mark == null || !mark.hasErrors())) {
            List<Due> left = List.copyOf(waiting);
            Position position = start.orElseGet(
                    () -> position(left.get(0), left.subList(1, left.size()), Optional.empty(), List.of()));
            mark = new Mark(left.get(0).entry(), true, 0, false, () -> resumption.at(position));
        }
    }

    private Position position(Due first, List<Due> behind, Optional<Calls> calls, List<Branch> branches) {
        List<Pending> workList = Stream.concat(Stream.of(first), behind.stream())
                .map(due -> resumption.pending(due.entry(), due.handed(), due.flag()))
                .toList();
        return new Position(workList, calls, branches);
    }

    boolean isLost() {
        return mark != null && mark.isLost();
    }

    Optional<ResumePoint> point() {
        return Optional.ofNullable(mark).map(found -> found.point().get());
    }
}
