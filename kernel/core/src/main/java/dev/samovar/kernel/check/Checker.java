package dev.samovar.kernel.check;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogTable;
import dev.samovar.api.run.Resources;
import dev.samovar.kernel.model.FileSettings;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.PluginContext;
import dev.samovar.kernel.run.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Checks files and all that they call, without running anything. A file that others call is judged with the variables
 * that they give it, and any other as if it were launched by itself. Not thread-safe.
 *
 * <pre>{@code
 * Report report = kernel.inspect(launch, session -> new Checker(session).check(paths));
 * }</pre>
 */
public final class Checker {
    private final Session session;
    private final Map<Path, Merged> results = new TreeMap<>();

    /** What all the callers of one file have found. */
    private record Merged(Examined first, Set<Finding> findings, Set<Path> calls) {}

    /** The session should come from {@code Kernel.inspect}, which keeps it from following URLs. */
    public Checker(Session session) {
        this.session = session;
    }

    /** Checks a file that need not have been saved. */
    public Report check(KettleFile file) {
        results.clear();
        new Tree().checkFrom(file);
        return report();
    }

    /** Each path is a file, or a folder whose .ktr and .kjb files are checked at any depth. */
    public Report check(List<Path> paths) {
        results.clear();
        Map<Path, Examined> alone = new TreeMap<>();
        KettleFiles.in(paths).parallelStream()
                .map(this::examineAlone)
                .toList()
                .forEach(file -> alone.put(file.path, file));
        Set<Path> called = new HashSet<>();
        alone.values().forEach(file -> called.addAll(file.calls));
        // Callers first. What is left after them is called only from within a circle.
        for (boolean leftOver : new boolean[] {false, true}) {

            for (Examined file : alone.values()) {
                if (called.contains(file.path) == leftOver
                        && !results.containsKey(file.path)
                        && (leftOver || !file.calls.isEmpty())) {
                    new Tree().checkFrom(load(file.path));
                }
            }
        }
        alone.forEach((path, file) -> {
            if (!results.containsKey(path)) {
                keep(file, List.of(file), false);
            }
        });
        return report();
    }

    /** The layouts of the steps of a transformation that is about to run. */
    public static Map<String, StepLayout> layouts(FileRun run) {
        Examined file = new Examined(run.file().path());
        TransformationCheck.check(run, file, (called, injected) -> Optional.empty());
        return file.layouts;
    }

    private KettleFile load(Path path) {
        return session.process().documents().kettleFile(path);
    }

    private Examined examineAlone(Path path) {
        try {
            return examine(session.open(load(path)), (called, injected) -> Optional.empty());
        } catch (SamovarException e) {
            return Examined.unreadable(path, e);
        }
    }

    private static Examined examine(FileRun run, Examination.Follower follower) {
        Examined file = new Examined(run.file().path());
        try {
            FileSettings.refuseUnsupported(run.file());
        } catch (SamovarException e) {
            file.fail(e, "<" + e.setting() + ">");
        }
        findLogConnections(run, file);
        try {
            if (run.file().isJob()) {
                JobCheck.check(run, file, follower);
            } else {
                TransformationCheck.check(run, file, follower);
            }
        } catch (SamovarException e) {
            file.loads = false;
            file.fail(e, "");
        } finally {
            run.stopSignal().close();
        }
        return file;
    }

    private static void findLogConnections(FileRun run, Examined file) {
        try (Resources resources = new Resources()) {
            PluginContext context = new PluginContext(run, "", "", run.variables(), resources);
            for (LogTable table : LogTable.values()) {
                table.locate(run)
                        .map(LogTable.Location::connection)
                        .filter(name -> References.in(name).isEmpty())
                        .ifPresent(context::connection);
            }
        } catch (SamovarException e) {
            file.findings.add(new Finding(
                    Finding.Severity.WARNING,
                    e.code().name(),
                    "",
                    0,
                    "A log table is not written. " + e.getMessage(),
                    ""));
        }
    }

    /** One top-level file with all that it calls. */
    private final class Tree {
        private final List<Examined> files = new ArrayList<>();
        private final Set<Examined> injected = new HashSet<>();
        private final Map<List<Path>, Optional<Examined>> byCall = new HashMap<>();

        void checkFrom(KettleFile top) {
            visit(session.open(top), 0);
            files.forEach(file -> keep(file, files, injected.contains(file)));
        }

        private Examined visit(FileRun run, int depth) {
            Examined file = examine(run, (called, isInjected) -> {
                // Each pair of caller and called is looked at once, which also ends a circle.
                List<Path> call = List.of(run.file().path(), called.file().path());
                if (byCall.putIfAbsent(call, Optional.empty()) == null && depth < Session.MAX_CALL_DEPTH) {
                    byCall.put(call, Optional.of(visit(called, depth + 1)));
                }
                Optional<Examined> examined = requireNonNull(byCall.get(call));
                examined.filter(unused -> isInjected).ifPresent(injected::add);
                return examined;
            });
            files.add(file);
            return file;
        }
    }

    private void keep(Examined file, List<Examined> tree, boolean injected) {
        Merged merged = results.computeIfAbsent(
                file.path, unused -> new Merged(file, new LinkedHashSet<>(), new LinkedHashSet<>()));
        merged.calls().addAll(file.calls);
        for (Finding finding : file.findings) {
            if (finding.is(ErrorCode.UNDEFINED_VARIABLE)) {
                // Which of a job's branches runs first is not known, so a variable that any of them sets may be there.
                if (tree.stream().anyMatch(other -> other.sets.containsKey(finding.subject()))) {
                    continue;
                }
                merged.findings()
                        .add(
                                tree.stream().anyMatch(other -> other.setsAnyVariable)
                                        ? finding.softened(
                                                Finding.Severity.NOTE, "It may be among those that only a run sets")
                                        : finding);
            } else if (!injected || finding.blocksSupport() || !file.loads) {
                merged.findings().add(finding);
            }
        }
    }

    /** An undefined variable is told once for each file, where it does most harm. */
    private static List<Finding> inOrder(Set<Finding> findings) {
        Map<String, Finding> worst = new HashMap<>();
        findings.stream()
                .filter(finding -> finding.is(ErrorCode.UNDEFINED_VARIABLE)
                        && !finding.subject().isEmpty())
                .forEach(finding -> worst.merge(
                        finding.subject(), finding, BinaryOperator.minBy(Comparator.comparing(Finding::severity))));
        return findings.stream()
                .filter(finding -> !finding.is(ErrorCode.UNDEFINED_VARIABLE)
                        || worst.getOrDefault(finding.subject(), finding).equals(finding))
                .sorted(Comparator.comparingInt(Finding::line))
                .toList();
    }

    private Report report() {
        return new Report(results.values().stream()
                .map(file -> new FileReport(
                        file.first().path,
                        file.first().loads,
                        inOrder(file.findings()),
                        Collections.unmodifiableMap(file.first().layouts),
                        List.copyOf(file.calls())))
                .toList());
    }
}
