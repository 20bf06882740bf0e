package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.Execution;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.run.StepStatus;
import dev.samovar.kernel.server.history.Counts;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.RunNode;
import dev.samovar.kernel.server.history.RunNode.EntryProgress;
import dev.samovar.kernel.server.history.RunNode.StepProgress;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.workspace.Workspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows a run and all that it calls, in bounded memory. Thread-safe. */
final class RunTree implements RunListener {
    /** How many ended calls of one file, from one entry, are kept. */
    private static final int CALLS_KEPT = 10;

    private final Workspace workspace;
    private final IdentityHashMap<Execution, Node> running = new IdentityHashMap<>();
    private @Nullable Node root;

    private static final class Node {
        final String id;
        final KettleFile file;
        final Instant started;
        final @Nullable Node parent;
        final @Nullable String calledBy;
        final Map<String, EntryProgress> entries = new LinkedHashMap<>();
        final Map<Thread, String> entryOnThread = new HashMap<>();
        final List<Node> children = new ArrayList<>();
        Supplier<List<StepProgress>> steps = List::of;
        RunStatus status = RunStatus.RUNNING;

        @Nullable
        Instant ended;

        long omitted;

        Node(Execution execution, @Nullable Node parent) {
            this.id = execution.id();
            this.file = execution.file();
            this.started = execution.startTime();
            this.parent = parent;
            // A called file starts on the thread of the entry that calls it.
            this.calledBy = parent == null ? null : parent.entryOnThread.get(Thread.currentThread());
        }
    }

    RunTree(Workspace workspace) {
        this.workspace = workspace;
    }

    private Node nodeOf(Execution execution) {
        return running.computeIfAbsent(execution, unused -> {
            Node parent = execution.caller().map(running::get).orElse(null);
            Node node = new Node(execution, parent);
            if (parent != null) {
                parent.children.add(node);
            } else if (execution.caller().isEmpty()) {
                root = node;
            }
            return node;
        });
    }

    @Override
    public synchronized void started(Execution execution, List<StepStatus> steps) {
        nodeOf(execution).steps = () -> steps.stream().map(RunTree::progress).toList();
    }

    private static StepProgress progress(StepStatus step) {
        java.util.OptionalDouble done = step.fractionDone();
        return new StepProgress(
                step.name(),
                step.copy(),
                step.state(),
                Counts.of(step.counters()::get),
                step.elapsed().toMillis(),
                done.isPresent() ? done.getAsDouble() : null);
    }

    @Override
    public synchronized void ended(Execution execution, Result result) {
        Node node = nodeOf(execution);
        running.remove(execution);
        end(node, RunStatus.of(result));
        if (node.parent != null) {
            forgetEarlierCalls(node.parent, node);
        }
    }

    private static void end(Node node, RunStatus status) {
        // A live step holds on to its plugin and its rows.
        List<StepProgress> last = node.steps.get();
        node.steps = () -> last;
        node.status = status;
        node.ended = Instant.now();
    }

    /** Ends what was abandoned. */
    synchronized void endAll() {
        running.values().forEach(node -> end(node, RunStatus.STOPPED));
        running.clear();
    }

    private static void forgetEarlierCalls(Node parent, Node latest) {
        List<Node> earlier = new ArrayList<>();
        for (Node call : parent.children) {
            if (call != latest
                    && call.ended != null
                    && Objects.equals(call.calledBy, latest.calledBy)
                    && call.file.path().equals(latest.file.path())) {
                earlier.add(call);
                // Or nested loops would multiply what is kept.
                if (call.status == RunStatus.SUCCEEDED) {
                    call.omitted += call.children.size();
                    call.children.clear();
                }
            }
        }
        if (earlier.size() >= CALLS_KEPT) {
            parent.children.remove(earlier.stream()
                    .filter(call -> call.status == RunStatus.SUCCEEDED)
                    .findFirst()
                    .orElse(earlier.get(0)));
            parent.omitted++;
        } else if (parent.children.size() > 100 * CALLS_KEPT && parent.children.get(0).ended != null) {
            parent.children.remove(0);
            parent.omitted++;
        }
    }

    @Override
    public synchronized void entryStarted(Execution job, String entry) {
        Node node = nodeOf(job);
        EntryProgress before = node.entries.get(entry);
        node.entries.put(
                entry,
                new EntryProgress(
                        entry,
                        RunStatus.RUNNING,
                        before == null ? 1 : before.executions() + 1,
                        0,
                        Instant.now(),
                        null));
        node.entryOnThread.put(Thread.currentThread(), entry);
    }

    @Override
    public synchronized void entryEnded(Execution job, String entry, Result result) {
        Node node = nodeOf(job);
        node.entryOnThread.remove(Thread.currentThread());
        node.entries.computeIfPresent(
                entry,
                (name, known) -> new EntryProgress(
                        name,
                        RunStatus.of(result),
                        known.executions(),
                        result.errors(),
                        known.started(),
                        Instant.now()));
    }

    synchronized Optional<RunNode> snapshot() {
        return Optional.ofNullable(root).map(this::snapshot);
    }

    private RunNode snapshot(Node node) {
        return new RunNode(
                node.id,
                node.file.name(),
                workspace.nameOf(node.file.path()),
                FileKind.of(node.file),
                node.calledBy,
                node.status,
                node.started,
                node.ended,
                node.steps.get(),
                List.copyOf(node.entries.values()),
                node.children.stream().map(this::snapshot).toList(),
                node.omitted);
    }
}
