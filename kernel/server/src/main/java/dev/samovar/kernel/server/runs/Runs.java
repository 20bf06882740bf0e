package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.KettleFile;
import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumeCodec;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Patience;
import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.common.Secrets;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.History;
import dev.samovar.kernel.server.history.LogLine;
import dev.samovar.kernel.server.history.PluginSet;
import dev.samovar.kernel.server.history.RunFilter;
import dev.samovar.kernel.server.history.RunNode;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.Origin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts runs, a limited number at once, and answers for all of them, live or past. Thread-safe. */
public final class Runs {
    private final RunServices services;
    private final History history;
    private final Limits limits;
    private final RunIds ids = new RunIds();
    private final Object resuming = new Object();
    private final RunStatistics statistics = new RunStatistics();
    private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
    private final ExecutorService starters = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "samovar runs");
        thread.setDaemon(true);
        return thread;
    });

    private final Deque<LiveRun> queue = new ArrayDeque<>();
    private int running;
    private boolean draining;

    public record Limits(int running, int queued) {}

    public record Load(int running, int queued, boolean draining) {}

    /** @param tree absent until the file has been loaded */
    public record RunDetail(
            RunSummary run, @Nullable RunNode tree, List<PluginSet.PluginVersion> plugins, long logLines) {}

    public Runs(RunServices services, Limits limits) {
        this.services = services;
        this.history = services.history();
        this.limits = limits;
    }

    public KettleFile load(Path path) {
        return services.kernel().documents().kettleFile(path);
    }

    /** Returns once the history has the run. */
    public LiveRun submit(RunRequest request, Origin origin) {
        return submit(
                request,
                origin,
                Optional.ofNullable(request.startEntry())
                        .map(entry -> ResumePoint.startingAt(entry.name(), entry.copy())));
    }

    /** A run is resumed only once, or what follows its failure would run twice. */
    public LiveRun resume(String id, Identity caller) {
        synchronized (resuming) {
            RunSummary failed = summary(id);
            byte[] sealed = history.part(id, History.Part.RESUME_POINT)
                    .orElseThrow(() -> Refusal.conflict(
                            "Only a job that has failed or been stopped at an entry can be resumed, and only once"));
            RunRequest request = requestOf(id);
            requireMayRun(request, caller);
            LiveRun run = submit(
                    request,
                    new Origin(
                            RunSummary.Trigger.API,
                            caller.name(),
                            failed.origin().schedule(),
                            1,
                            id,
                            null),
                    Optional.of(ResumeCodec.decode(services.vault().open(sealed))));
            history.forgetResumePoint(failed);
            return run;
        }
    }

    /** A file that was submitted is run again only by those who could have submitted it. */
    public void requireMayRun(RunRequest request, Identity caller) {
        if (caller.role() != Role.ADMIN && services.submissions().holds(Path.of(request.path()))) {
            throw Refusal.forbidden("Only an admin may start a file that was submitted");
        }
    }

    private LiveRun submit(RunRequest request, Origin origin, Optional<ResumePoint> start) {
        KettleFile file = load(Path.of(request.path()));
        Map<String, String> parameters = new LinkedHashMap<>();
        for (KettleFile.Parameter parameter : file.parameters()) {
            String passed = request.parameters().getOrDefault(parameter.name(), "");
            parameters.put(parameter.name(), passed.isEmpty() ? parameter.defaultValue() : passed);
        }
        RunSummary summary = new RunSummary(
                ids.next(),
                file.name(),
                services.workspace().nameOf(file.path()),
                FileKind.of(file),
                RunStatus.QUEUED,
                origin,
                Secrets.shown(parameters, file),
                services.clock().instant(),
                null,
                null,
                null);
        LiveRun run = new LiveRun(services, request, summary, new Bookmark(start));
        boolean startsNow;
        CompletableFuture<Boolean> accepted;
        synchronized (this) {
            if (draining) {
                throw Refusal.unavailable("The server is shutting down, and starts no more runs");
            }
            startsNow = running < limits.running();
            if (startsNow) {
                running++;
                run.leaveQueue();
            } else if (queue.size() < limits.queued()) {
                queue.add(run);
            } else {
                statistics.rejected();
                throw Refusal.unavailable("The server is full: " + running + " runs are under way and " + queue.size()
                        + " are waiting. Try again later");
            }
            live.put(summary.id(), run);
            accepted = run.accept();
        }
        if (!accepted.join()) {
            stop(run, "The run was not started, because the history cannot be written.");
        }
        if (startsNow) {
            start(run);
        }
        return run;
    }

    private void start(LiveRun run) {
        try {
            run.start().thenAcceptAsync(outcome -> finish(run, outcome, true), starters);
        } catch (RuntimeException | Error e) {
            run.serverLog().failure(Failures.explain(e));
            starters.execute(() -> finish(run, Outcome.failedWhile(Outcome.Stage.LOADING), true));
        }
    }

    private void finish(LiveRun run, Outcome outcome, boolean hadSlot) {
        try {
            if (hadSlot) {
                startNext();
            }
            statistics.ended(run.end(outcome));
        } catch (RuntimeException | Error e) {
            services.log()
                    .error("The end of run " + run.summary().id() + " was not saved. "
                            + Failures.explain(e).getMessage());
        } finally {
            synchronized (this) {
                live.remove(run.summary().id());
                notifyAll();
            }
            run.announceEnd();
        }
    }

    private void startNext() {
        LiveRun next;
        synchronized (this) {
            next = queue.poll();
            if (next == null) {
                running--;
                return;
            }
        }
        next.leaveQueue();
        starters.execute(() -> {
            next.saveStart().join();
            start(next);
        });
    }

    /** Asks a run to stop. For one that has ended, it does nothing. */
    public RunSummary stop(String id, String user) {
        findLive(id).ifPresent(run -> stop(run, "Stopped by " + user + "."));
        return summary(id);
    }

    private void stop(LiveRun run, String reason) {
        run.stop(reason);
        boolean wasQueued;
        synchronized (this) {
            wasQueued = queue.remove(run);
        }
        if (wasQueued) {
            finish(run, LiveRun.stoppedEarly(), false);
        }
    }

    public RunSummary setPaused(String id, boolean paused) {
        summary(id);
        findLive(id).orElseThrow(() -> Refusal.conflict("The run has ended")).setPaused(paused);
        return summary(id);
    }

    /** What a run was started with. */
    public RunRequest requestOf(String id) {
        return Json.read(
                services.vault().open(history.part(id, History.Part.REQUEST).orElseThrow(() -> unknown(id))),
                RunRequest.class);
    }

    public Optional<LiveRun> findLive(String id) {
        return Optional.ofNullable(live.get(id));
    }

    public List<LiveRun> live() {
        return List.copyOf(live.values());
    }

    public Optional<RunSummary> find(String id) {
        return findLive(id).map(LiveRun::summary).or(() -> history.find(id));
    }

    public RunSummary summary(String id) {
        return find(id).orElseThrow(() -> unknown(id));
    }

    private static Refusal unknown(String id) {
        return Refusal.notFound("There is no run " + id);
    }

    public RunDetail detail(String id) {
        LiveRun run = live.get(id);
        if (run != null) {
            return new RunDetail(run.summary(), run.tree().orElse(null), versions(run.plugins()), run.logLength());
        }
        return new RunDetail(
                summary(id),
                history.part(id, History.Part.TREE)
                        .map(json -> Json.read(json, RunNode.class))
                        .orElse(null),
                versions(history.plugins(id)),
                history.logLength(id));
    }

    private static List<PluginSet.PluginVersion> versions(Optional<PluginSet> set) {
        return set.map(PluginSet::plugins).orElse(List.of());
    }

    public List<LogLine> log(String id, long from, int limit) {
        return findLive(id).map(run -> run.log(from, limit)).orElseGet(() -> history.log(id, from, limit));
    }

    /** The newest first. */
    public List<RunSummary> list(RunFilter filter, int limit) {
        return history.list(filter, limit);
    }

    public RunStatistics statistics() {
        return statistics;
    }

    public synchronized Load load() {
        return new Load(running, queue.size(), draining);
    }

    public void saveProgress() {
        live.values().forEach(LiveRun::saveProgress);
    }

    /** Takes no more runs, lets those accepted end within the time, and then stops the rest, which roll back. */
    public void drain(Duration patience) {
        synchronized (this) {
            draining = true;
        }
        if (!awaitIdle(patience)) {
            // The waiting ones first, or they would take the places that come free.
            Stream.concat(queued().stream(), live().stream())
                    .forEach(run -> stop(run, "Stopped, because the server is shutting down."));
            awaitIdle(Patience.BEFORE_ABANDONING.multipliedBy(2));
        }
    }

    private synchronized List<LiveRun> queued() {
        return List.copyOf(queue);
    }

    private synchronized boolean awaitIdle(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (!live.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return live.isEmpty();
    }
}
