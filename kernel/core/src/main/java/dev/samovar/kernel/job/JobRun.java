package dev.samovar.kernel.job;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.model.EntryNode;
import dev.samovar.kernel.model.JobGraph;
import dev.samovar.kernel.resume.ResumePoint.Branch;
import dev.samovar.kernel.resume.ResumePoint.Position;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.PluginContext;
import dev.samovar.kernel.run.StopSignal;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a job: a loop over a work list, depth first, so that a hop back costs neither stack nor memory. */
public final class JobRun {
    private final FileRun run;
    private final JobGraph graph;
    private final Map<EntryNode, Class<? extends EntryDefinition>> plugins = new HashMap<>();
    private final Resumption resumption;
    private volatile boolean repeats;
    private volatile boolean cutShort;
    private volatile @Nullable Result endedWith;

    private record Executed(Result result, boolean evaluates) {}

    private JobRun(FileRun run) {
        this.run = run;
        Catalog catalog = run.session().catalog();
        this.graph = run.session().graphs().get(run.file(), JobGraph.class, () -> new JobGraph(run.file()));
        this.resumption = new Resumption(run, graph);
        // Before anything runs: a job that would stop half-way for want of a plugin is better not begun.
        for (EntryNode entry : graph.entries()) {
            try {
                plugins.put(entry, catalog.require(JobEntry.POINT, entry.type(), EntryDefinition.class));
            } catch (SamovarException e) {
                throw e.at(entry.placeIn(run.file()));
            }
        }
    }

    public static Outcome run(FileRun run) {
        return new Outcome(new JobRun(run).runJob(), Outcome.Stage.RUNNING);
    }

    private Result runJob() {
        boolean topLevel = run.caller().isEmpty();
        run.log().log(topLevel ? LogLevel.MINIMAL : LogLevel.DETAILED, "Start of job execution");
        run.session().listener().started(run, List.of());
        Due start = new Due(graph.start(), run.previousResult().withEntryNumber(0));
        Optional<Position> saved = resumption.restore();
        Trail trail = new Trail(resumption, saved);
        Result result = runFrom(start, trail);
        // A resumed job has not been through Start.
        repeats |= saved.isPresent()
                && start.entry()
                        .bind(requireNonNull(plugins.get(start.entry())), run.variables())
                        .repeatsJob();
        while (repeats && !isOver()) {
            trail = new Trail(resumption, Optional.empty());
            result = runFrom(new Due(graph.start(), run.previousResult().withEntryNumber(0)), trail);
        }
        run.log().log(topLevel ? LogLevel.MINIMAL : LogLevel.DETAILED, "Job execution finished");
        Result total = conclude(result);
        resumption.ended(total, trail);
        return total;
    }

    private Result conclude(Result result) {
        Result ending = endedWith;
        if (ending != null) {
            // The parallel branches that it has cut short must not hide why the job was ended.
            boolean success = ending.success() && ending.errors() == 0 && !cutShort;
            return ending.withSuccess(success).withStopped(!success);
        }
        return run.stopSignal().isStopped() ? result.withSuccess(false).withStopped(true) : result;
    }

    private boolean isOver() {
        return run.stopSignal().isStopped();
    }

    private Result runFrom(Due first, Trail trail) {
        Deque<Due> workList = trail.workList(first);
        Result last = first.handed();
        while (!workList.isEmpty() && !isOver()) {
            Due due = workList.pop();
            List<Branch> launched = trail.takeBranches();
            if (!launched.isEmpty()) {
                last = due.ending(runInParallel(due, launched, workList, trail));
                continue;
            }
            Executed executed = execute(due, workList, trail);
            Result result = executed.result();
            Result handedOn = result.withEntryNumber(due.handed().entryNumber() + 1);
            List<EntryNode> next = successors(due.entry(), executed);
            boolean parallel = due.entry().launchesInParallel();
            if (parallel && next.size() > 1) {
                List<Branch> branches = next.stream()
                        .map(entry -> resumption.branch(entry, handedOn))
                        .toList();
                result = runInParallel(
                        new Due(due.entry(), new AtomicReference<>(handedOn), due.flag()), branches, workList, trail);
            } else {
                Optional<Boolean> flag = parallel && due.flag().isEmpty() ? Optional.of(result.success()) : due.flag();
                AtomicReference<Result> shared = new AtomicReference<>(handedOn);
                for (int i = next.size() - 1; i >= 0; i--) {
                    workList.push(new Due(next.get(i), shared, flag));
                }
            }
            last = due.ending(result);
        }
        if (!workList.isEmpty()) {
            trail.cutShort(workList);
        }
        return last;
    }

    private List<EntryNode> successors(EntryNode entry, Executed executed) {
        List<EntryNode> next = new ArrayList<>();
        // Those of an entry that had succeeded when the job was stopped are where it would be resumed.
        if (isOver() && (endedWith == executed.result() || !executed.result().success())) {
            return next;
        }
        for (EntryNode.Hop hop : entry.hops()) {
            if (hop.unconditional()
                    || (executed.evaluates()
                            && hop.onSuccess() == executed.result().success())) {
                next.add(hop.to());
            }
        }
        return next;
    }

    /** As in Kettle, the branches' flags do not count: only their errors make the total false. */
    private Result runInParallel(Due launcher, List<Branch> branches, Deque<Due> workList, Trail trail) {
        Result launched = launcher.handed();
        List<CompletableFuture<Result>> running = new ArrayList<>();
        List<Trail> trails = new ArrayList<>();
        for (Branch branch : branches) {
            Trail own = new Trail(resumption, branch.position());
            trails.add(own);
            if (branch.position().isEmpty()) {
                running.add(CompletableFuture.completedFuture(branch.result()));
            } else {
                run.log()
                        .basic("Launched job entry ["
                                + branch.position().get().workList().get(0).entry() + "] in parallel.");
                running.add(CompletableFuture.supplyAsync(
                        () -> runFrom(launcher, own), run.session().threads()));
            }
        }
        List<Result> results = running.stream().map(CompletableFuture::join).toList();
        trail.joined(launcher, workList, results, trails);
        Result total = launched.with(Counter.ERRORS, 0);
        List<Batch> rows = new ArrayList<>(launched.batches());
        for (Result result : results) {
            total = total.plusCounts(result).plusFiles(result.files());
            rows.addAll(result.batches());
        }
        return total.withRows(rows);
    }

    private Executed execute(Due due, Deque<Due> workList, Trail trail) {
        EntryNode entry = due.entry();
        boolean isStart = entry.equals(graph.start());
        if (!isStart) {
            run.log().basic("Starting entry [" + entry.name() + "]");
        }
        run.session().listener().entryStarted(run, entry.name());
        run.following().entryStarted(entry.name());
        Class<? extends EntryDefinition> plugin = requireNonNull(plugins.get(entry));
        Context context = new Context(entry, new Resources(), trail.begin(due, workList));
        Executed executed = PluginContext.callInto(plugin, () -> context.execute(plugin, due));
        trail.executed(due, workList, executed.result(), context.endsJob && !context.threw, context.calls);
        if (context.endsJob && endedWith == null) {
            endedWith = executed.result();
            run.stopSignal().stop();
        } else if (context.isStopped() && !executed.result().success()) {
            cutShort = true;
        }
        if (!isStart) {
            run.log()
                    .basic("Finished job entry [" + entry.name() + "] (result=["
                            + executed.result().success() + "])");
        }
        run.session().listener().entryEnded(run, entry.name(), executed.result());
        run.following().entryEnded(entry.name(), executed.result());
        return executed;
    }

    private final class Context extends PluginContext implements EntryContext {
        private final EntryNode entry;
        private final Resources shared;
        private final Optional<CallRecord> calls;
        private boolean endsJob;
        private boolean threw;

        Context(EntryNode entry, Resources shared, Optional<CallRecord> calls) {
            super(run, entry.name(), entry.name(), run.variables(), shared);
            this.entry = entry;
            this.shared = shared;
            this.calls = calls;
        }

        @Override
        public Result run(Call call) {
            return calls.isPresent() ? calls.get().call(call, super::run) : super.run(call);
        }

        @Override
        public void endJob() {
            endsJob = true;
        }

        Executed execute(Class<? extends EntryDefinition> plugin, Due due) {
            Result previous = due.handed();
            Result cleared = previous.with(Counter.ERRORS, 0);
            Resources owned = owned();
            try (StopSignal unused = stopSignal();
                    shared;
                    owned) {
                EntryDefinition definition = entry.bind(plugin, variables());
                if (entry.equals(graph.start())) {
                    repeats = definition.repeatsJob();
                }
                Result handed = definition.seesErrors() ? previous : cleared;
                due.previous().set(handed);
                Result result = definition.execute(handed, this);
                throwIfStopped();
                if (result.errors() <= handed.errors()) {
                    owned.commit();
                    shared.commit();
                }
                return new Executed(result, definition.evaluates());
            } catch (Throwable thrown) {
                threw = true;
                if (!isStopped()) {
                    report(Failures.explain(thrown));
                }
                return new Executed(cleared.failed(), true);
            }
        }

        private void report(SamovarException failure) {
            run.report(log(), failure.at(entry.placeIn(run.file())));
            // Kettle would have run this entry, so following its failure hop would be a guess.
            endsJob |= run.isUnsupported();
        }
    }
}
