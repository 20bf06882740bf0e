package dev.samovar.kernel.run;

import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Resources;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.catalog.Cache;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.model.FileSettings;
import dev.samovar.kernel.resume.Bookmark;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One top-level run: the catalog that it has leased, and all that the files which it calls have in common. */
public final class Session implements AutoCloseable {
    public static final int MAX_CALL_DEPTH = 64;

    private final ProcessServices process;
    private final Catalog catalog;
    private final Engine engine;
    private final Launch launch;
    private final Variables variables;
    private final RunListener listener;
    private final Resources resources = new Resources();
    private final Cache graphs = new Cache(64);
    private final StopSignal stop = new StopSignal();
    private final Map<Call, Bookmark> bookmarks = new ConcurrentHashMap<>();
    // Threads end with the run, so that no thread-local of a plugin outlives it.
    private final ExecutorService threads = Executors.newCachedThreadPool(Session::newThread);
    private final ExecutorService workers =
            Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Session::newThread);

    public Session(ProcessServices process, Catalog catalog, Engine engine, Launch launch) {
        this.process = process;
        this.catalog = catalog;
        this.engine = engine;
        this.launch = launch;
        this.variables = launch.variables.copy();
        this.listener = launch.listeners.isEmpty() ? RunListener.NONE : RunListener.all(List.copyOf(launch.listeners));
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "samovar");
        thread.setDaemon(true);
        thread.setContextClassLoader(Session.class.getClassLoader());
        return thread;
    }

    /** Runs the launch's file on the calling thread. Every failure is logged, and none is thrown. */
    public Outcome run() {
        FileRun run;
        try {
            run = open(load());
        } catch (SamovarException e) {
            log().failure(e);
            return Outcome.failedWhile(Outcome.Stage.LOADING);
        }
        return settle(execute(run), resources, run.log());
    }

    public KettleFile load() {
        if (launch.unsaved.isPresent()) {
            return launch.unsaved.get();
        }
        return process.documents()
                .kettleFile(new FileAccess(launch.workingFolder, new FileAccess.Host() {}).resolve(launch.fileName));
    }

    /** The top-level run of a file, with its variables and parameters set, that has not started. */
    public FileRun open(KettleFile file) {
        Call call = new Call(file).arguments(launch.arguments);
        launch.parameters.forEach(call::parameter);
        launch.bookmark.ifPresent(bookmark -> bookmarks.put(call, bookmark));
        return new FileRun(this, null, call, new Variables(), log(), stop.child());
    }

    Outcome execute(FileRun run) {
        Outcome outcome;
        try {
            run.checkCallDepth();
            FileSettings.refuseUnsupported(run.file());
            run.beginFollowing();
            outcome = engine.run(run);
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            run.report(run.log(), Failures.explain(e));
            outcome = Outcome.failedWhile(Outcome.Stage.LOADING);
        } finally {
            run.stopSignal().close();
        }
        outcome = endFollowing(run, settle(outcome, run.resources(), run.log()));
        listener.ended(run, outcome.result());
        return outcome;
    }

    private static Outcome endFollowing(FileRun run, Outcome outcome) {
        try {
            PluginContext.runIn(
                    run.following().getClass(), () -> run.following().ended(outcome.result()));
            return outcome;
        } catch (RuntimeException | LinkageError e) {
            run.log().failure(Failures.explain(e).at(run.file().path().toString()));
            return new Outcome(outcome.result().failed(), outcome.stage());
        }
    }

    /** Commits what a successful run has shared, and closes it in any case. */
    private static Outcome settle(Outcome outcome, Resources shared, KettleLog log) {
        try (shared) {
            if (outcome.succeeded()) {
                shared.commit();
            }
            return outcome;
        } catch (RuntimeException | LinkageError | RunStopped e) {
            log.failure(Failures.explain(e));
            return new Outcome(outcome.result().failed(), outcome.stage());
        }
    }

    public KettleLog log() {
        return new KettleLog(launch.log, launch.level, "Samovar");
    }

    public ProcessServices process() {
        return process;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** For files that run again. A graph keeps its bound settings, and so must not outlive the catalog's lease. */
    public Cache graphs() {
        return graphs;
    }

    public RunListener listener() {
        return listener;
    }

    public StopSignal stopSignal() {
        return stop;
    }

    /** As many threads as the work needs. */
    public ExecutorService threads() {
        return threads;
    }

    /** One thread for each processor. */
    public Executor workers() {
        return workers;
    }

    /** Of the calls under way whose jobs can be resumed. */
    public Map<Call, Bookmark> bookmarks() {
        return bookmarks;
    }

    public Variables variables() {
        return variables;
    }

    Resources resources() {
        return resources;
    }

    boolean isOffline() {
        return launch.offline;
    }

    boolean writesLogTables() {
        return launch.writesLogTables;
    }

    Path workingFolder() {
        return launch.workingFolder;
    }

    Optional<Path> repository() {
        return launch.repository;
    }

    @Override
    public void close() {
        threads.shutdown();
        workers.shutdown();
        resources.close();
    }
}
