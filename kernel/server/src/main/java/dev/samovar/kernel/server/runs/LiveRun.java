package dev.samovar.kernel.server.runs;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.kernel.Engines;
import dev.samovar.kernel.Run;
import dev.samovar.kernel.cli.ExitCodes;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumeCodec;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.Counts;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.History;
import dev.samovar.kernel.server.history.History.Part;
import dev.samovar.kernel.server.history.LogLine;
import dev.samovar.kernel.server.history.PluginSet;
import dev.samovar.kernel.server.history.RunNode;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.RunOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A run from its acceptance until the history has its end. Thread-safe. */
public final class LiveRun {
    private static final int LONGEST_LINE = 32_000;
    /** How much of the log waits in memory before it is saved. */
    private static final int UNSAVED_CHARACTERS = 200_000;

    private final RunServices services;
    private final RunRequest request;
    private final RunTree tree;
    private final Bookmark bookmark;
    private final SecretWatch watch = new SecretWatch();
    private final Pause pause = new Pause();
    private final Map<String, String> variables = new ConcurrentHashMap<>();
    private final CompletableFuture<RunSummary> ended = new CompletableFuture<>();

    private RunSummary summary;
    private @Nullable Run run;
    private Optional<PluginSet> plugins = Optional.empty();
    private List<LogLine> unsaved = new ArrayList<>();
    private int unsavedCharacters;
    private long lineCount;
    private @Nullable String firstError;
    private CompletableFuture<Boolean> lastSave = CompletableFuture.completedFuture(true);
    private byte[] savedTree = new byte[0];
    private boolean closed;

    LiveRun(RunServices services, RunRequest request, RunSummary summary, Bookmark bookmark) {
        this.bookmark = bookmark;
        this.services = services;
        this.request = request;
        this.summary = summary;
        this.tree = new RunTree(services.workspace());
    }

    public synchronized RunSummary summary() {
        return summary;
    }

    /** Completes once the history has the run's end. */
    public CompletionStage<RunSummary> whenEnded() {
        return ended.minimalCompletionStage();
    }

    /** Whether it runs on plugins or jars that have since been replaced. */
    public synchronized boolean holdsOldPlugins() {
        return run != null && run.lease().map(PluginHost.Lease::isOutdated).orElse(false);
    }

    Optional<RunNode> tree() {
        return tree.snapshot();
    }

    synchronized Optional<PluginSet> plugins() {
        return plugins;
    }

    /** No run starts before the history has it, so that a crash leaves none untold. */
    synchronized CompletableFuture<Boolean> accept() {
        return save(summary, Map.of(Part.REQUEST, services.vault().seal(Json.bytes(request))));
    }

    synchronized CompletableFuture<Boolean> saveStart() {
        return save(summary, Map.of());
    }

    synchronized void leaveQueue() {
        if (summary.status() == RunStatus.QUEUED) {
            summary = summary.startedAt(services.clock().instant());
        }
    }

    /** Starts the run. The future completes when it has ended, on a thread that may wait for the history. */
    CompletionStage<Outcome> start() {
        variables.putAll(services.variables().values());
        variables.putAll(request.variables());
        Launch launch = new Launch(request.path())
                .variables(variables)
                .parameters(request.parameters())
                .arguments(request.arguments())
                .level(request.level())
                .workingFolder(services.workspace().root())
                .logTo(this::log)
                .listener(tree)
                .listener(watch)
                .listener(pause)
                .bookmark(bookmark);
        if (request.folder() != null) {
            Path path = Path.of(request.path());
            launch.file(new KettleFile(
                    Path.of(request.folder()).resolve(path.getFileName()),
                    services.kernel().documents().kettleFile(path).root()));
        }
        Optional.ofNullable(request.repository()).map(Path::of).ifPresent(launch::repository);
        synchronized (this) {
            if (summary.status() == RunStatus.STOPPING) {
                return CompletableFuture.completedFuture(stoppedEarly());
            }
            run = services.kernel().start(launch, this::runFile);
            return run.whenEnded();
        }
    }

    static Outcome stoppedEarly() {
        return new Outcome(Result.EMPTY.withSuccess(false).withStopped(true), Outcome.Stage.RUNNING);
    }

    private Outcome runFile(FileRun file) {
        watch.opening(file);
        if (file.caller().isEmpty()) {
            PluginSet used = PluginSet.of(file.session().catalog());
            synchronized (this) {
                plugins = Optional.of(used);
            }
        }
        return Engines.run(file);
    }

    void stop(String reason) {
        Run started;
        synchronized (this) {
            if (closed || summary.status() == RunStatus.STOPPING) {
                return;
            }
            summary = summary.with(RunStatus.STOPPING);
            serverLog().log(LogLevel.MINIMAL, reason);
            saveProgress();
            started = run;
        }
        // Outside the lock, which a step may be waiting for in order to log, while it holds one that stopping needs.
        if (started != null) {
            started.stop();
        }
        pause.set(false);
    }

    synchronized void setPaused(boolean paused) {
        if (summary.kind() != FileKind.TRANSFORMATION
                || closed
                || (summary.status() != RunStatus.RUNNING && summary.status() != RunStatus.PAUSED)) {
            throw Refusal.conflict("Only a running transformation can be paused");
        }
        summary = summary.with(paused ? RunStatus.PAUSED : RunStatus.RUNNING);
        pause.set(paused);
        saveProgress();
    }

    KettleLog serverLog() {
        return new KettleLog(this::log, LogLevel.BASIC, "Samovar");
    }

    private void log(LogLevel level, String line) {
        String masked = watch.secrets.mask(line);
        String text = masked.length() > LONGEST_LINE ? masked.substring(0, LONGEST_LINE) + " [cut]" : masked;
        CompletableFuture<Boolean> earlier;
        synchronized (this) {
            if (closed) {
                return;
            }
            if (level == LogLevel.ERROR && firstError == null) {
                firstError = text.replaceFirst("^.*? - ERROR \\(.*?\\) : ", "");
            }
            unsaved.add(new LogLine(lineCount++, level, text));
            unsavedCharacters += text.length();
            if (unsavedCharacters < UNSAVED_CHARACTERS) {
                return;
            }
            earlier = lastSave;
            lastSave = save(summary, Map.of());
        }
        // A run that logs faster than the history can take it has to wait.
        earlier.join();
    }

    List<LogLine> log(long from, int limit) {
        synchronized (this) {
            long firstUnsaved = lineCount - unsaved.size();
            if (from >= firstUnsaved) {
                return unsaved.stream().skip(from - firstUnsaved).limit(limit).toList();
            }
        }
        List<LogLine> lines = new ArrayList<>(services.history().log(summary().id(), from, limit));
        if (!lines.isEmpty() && lines.size() < limit) {
            lines.addAll(log(lines.get(lines.size() - 1).number() + 1, limit - lines.size()));
        }
        return lines;
    }

    synchronized long logLength() {
        return lineCount;
    }

    /** Saves what has changed, so that a crash loses little. */
    synchronized void saveProgress() {
        if (!closed) {
            byte[] now = tree.snapshot().map(Json::bytes).orElse(savedTree);
            if (!Arrays.equals(now, savedTree) || !unsaved.isEmpty()) {
                savedTree = now;
                lastSave = save(summary, now.length == 0 ? Map.of() : Map.of(Part.TREE, now));
            }
        }
    }

    /** Completes with false if the history could not be written, which the server's log then tells. */
    private CompletableFuture<Boolean> save(RunSummary state, Map<Part, byte[]> parts) {
        History.Update update = new History.Update(state, plugins, parts, unsaved);
        unsaved = new ArrayList<>();
        unsavedCharacters = 0;
        return services.history().save(update).exceptionally(failure -> {
            services.log().error("The history of run " + state.id() + " was not saved. " + failure.getMessage());
            return false;
        });
    }

    /** Returns once the history has the end. */
    RunSummary end(Outcome outcome) {
        tree.endAll();
        Map<Part, byte[]> parts = new EnumMap<>(Part.class);
        tree.snapshot().ifPresent(root -> parts.put(Part.TREE, Json.bytes(root)));
        Result result = outcome.result();
        Optional<ResumePoint> point = bookmark.failure();
        try {
            point.ifPresent(
                    found -> parts.put(Part.RESUME_POINT, services.vault().seal(ResumeCodec.encode(found))));
        } catch (SamovarException e) {
            serverLog().basic("The job cannot be resumed. " + e.getMessage());
            point = Optional.empty();
        }
        RunSummary last;
        CompletableFuture<Boolean> saved;
        synchronized (this) {
            closed = true;
            last = summary.endedAt(
                    services.clock().instant(),
                    RunStatus.of(result),
                    new RunOutcome(
                            ExitCodes.of(outcome, summary.kind() == FileKind.JOB, variables),
                            result.success(),
                            result.exitStatus(),
                            result.entryNumber(),
                            Counts.of(result::count),
                            result.batches().stream().mapToLong(Batch::size).sum(),
                            outcome.succeeded() ? null : firstError,
                            point.map(ResumePoint::entries).orElse(null)));
            saved = save(last, parts);
        }
        saved.join();
        synchronized (this) {
            summary = last;
        }
        return last;
    }

    void announceEnd() {
        ended.complete(summary());
    }
}
