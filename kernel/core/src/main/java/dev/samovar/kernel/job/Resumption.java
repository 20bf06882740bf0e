package dev.samovar.kernel.job;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Result;
import dev.samovar.kernel.model.EntryNode;
import dev.samovar.kernel.model.JobGraph;
import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.resume.ResumePoint.Pending;
import dev.samovar.kernel.resume.ResumePoint.Position;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Restores a job from its {@link Bookmark}, and leaves in it where the job has failed. Thread-safe. */
final class Resumption {
    private final FileRun run;
    private final JobGraph graph;
    private final Optional<Bookmark> bookmark;
    private final Map<String, String> startedWith;
    private final Map<String, String> topLevelStartedWith;
    private final Map<EntryNode, Set<EntryNode>> afterSuccess = new ConcurrentHashMap<>();

    Resumption(FileRun run, JobGraph graph) {
        this.run = run;
        this.graph = graph;
        this.bookmark = Optional.ofNullable(run.session().bookmarks().get(run.call()));
        startedWith =
                bookmark.isEmpty() ? Map.of() : new HashMap<>(run.variables().asMap());
        topLevelStartedWith = bookmark.isEmpty() || run.caller().isPresent()
                ? Map.of()
                : new HashMap<>(run.session().variables().asMap());
    }

    boolean isWanted() {
        return bookmark.isPresent();
    }

    Session session() {
        return run.session();
    }

    /** Sets the saved variables, and tells where to go on. */
    Optional<Position> restore() {
        return bookmark.flatMap(Bookmark::start).map(point -> {
            requireEntries(point.position());
            point.variables().forEach((name, value) -> run.variables().set(name, value.orElse(null)));
            point.topLevelVariables()
                    .forEach((name, value) -> run.session().variables().set(name, value.orElse(null)));
            run.log().basic("Resuming at entry [" + point.entries().get(0) + "]");
            return point.position();
        });
    }

    private void requireEntries(Position position) {
        position.workList().forEach(this::entry);
        position.branches().forEach(branch -> branch.position().ifPresent(this::requireEntries));
    }

    EntryNode entry(Pending pending) {
        return named(pending.entry())
                .skip(pending.copy())
                .findFirst()
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        run.file().path() + " cannot go on at the entry '" + pending.entry()
                                + "', because no hop leads to an entry of that name"));
    }

    Pending pending(EntryNode entry, Result previous, Optional<Boolean> flag) {
        return new Pending(entry.name(), named(entry.name()).toList().indexOf(entry), previous, flag);
    }

    /** A parallel branch that has yet to start. */
    ResumePoint.Branch branch(EntryNode first, Result launched) {
        return new ResumePoint.Branch(
                launched,
                Optional.of(new Position(
                        List.of(pending(first, launched, Optional.empty())), Optional.empty(), List.of())));
    }

    private Stream<EntryNode> named(String name) {
        return graph.entries().stream().filter(entry -> entry.name().equals(name));
    }

    /** Whether a run in which {@code failed} had succeeded could have come to {@code reached} without any failure. */
    boolean isBackOnTrack(EntryNode failed, EntryNode reached) {
        return afterSuccess
                .computeIfAbsent(failed, first -> {
                    Set<EntryNode> seen = new HashSet<>(List.of(first));
                    for (Deque<EntryNode> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
                        for (EntryNode.Hop hop : open.pop().hops()) {
                            if ((hop.unconditional() || hop.onSuccess()) && seen.add(hop.to())) {
                                open.add(hop.to());
                            }
                        }
                    }
                    return seen;
                })
                .contains(reached);
    }

    /** The variables of this moment, with a position. */
    ResumePoint at(Position position) {
        Map<String, Optional<String>> variables =
                changes(startedWith, run.variables().asMap());
        // A job in a loop over rows starts with what the run before it has left, which its caller does not have.
        run.caller()
                .ifPresent(caller -> run.variables().asMap().forEach((name, value) -> {
                    if (!name.startsWith("Internal.")
                            && !run.passedParameters().containsKey(name)
                            && !value.equals(caller.variables().get(name))) {
                        variables.put(name, Optional.of(value));
                    }
                }));
        return new ResumePoint(
                variables,
                run.caller().isPresent()
                        ? Map.of()
                        : changes(topLevelStartedWith, run.session().variables().asMap()),
                position);
    }

    private static Map<String, Optional<String>> changes(Map<String, String> before, Map<String, String> now) {
        Map<String, Optional<String>> changes = new HashMap<>();
        now.forEach((name, value) -> {
            if (!value.equals(before.get(name))) {
                changes.put(name, Optional.of(value));
            }
        });
        before.keySet().stream()
                .filter(name -> !now.containsKey(name))
                .forEach(name -> changes.put(name, Optional.empty()));
        return changes;
    }

    void ended(Result result, Trail trail) {
        if (bookmark.isPresent()) {
            if (result.success() && result.errors() == 0) {
                bookmark.get().failedAt(Optional.empty());
            } else if (trail.isLost()) {
                run.log()
                        .basic(
                                "The job cannot be resumed: the calls before the failure returned too many rows or files to keep.");
                bookmark.get().lose();
            } else {
                bookmark.get().failedAt(trail.point());
            }
        }
    }
}
