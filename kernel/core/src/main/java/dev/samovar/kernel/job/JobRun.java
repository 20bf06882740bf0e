package dev.samovar.kernel.job;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Settings;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.model.EntryNode;
import dev.samovar.kernel.model.JobGraph;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.PluginContext;
import dev.samovar.kernel.run.StopSignal;
import java.util.ArrayDeque;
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
    private volatile boolean repeats;
    private volatile boolean cutShort;
    private volatile @Nullable Result endedWith;

    /**
     * An entry that is due.
     *
     * @param previous shared by the successors of one entry: as in Kettle, once one has reset the errors, the later ones
     *     see none
     * @param flag the result's flag if this branch is the only one launched in parallel
     */
    private record Due(EntryNode entry, AtomicReference<Result> previous, Optional<Boolean> flag) {
        Due(EntryNode entry, Result previous) {
            this(entry, new AtomicReference<>(previous), Optional.empty());
        }

        Result handed() {
            return requireNonNull(previous.get());
        }
    }

    private record Executed(Result result, boolean evaluates) {}

    private JobRun(FileRun run) {
        this.run = run;
        Catalog catalog = run.session().catalog();
        this.graph = new JobGraph(run.file());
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
        Result result;
        do {
            result = runFrom(new Due(graph.start(), run.previousResult().withEntryNumber(0)));
        } while (repeats && !isOver());
        run.log().log(topLevel ? LogLevel.MINIMAL : LogLevel.DETAILED, "Job execution finished");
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

    private Result runFrom(Due first) {
        Deque<Due> workList = new ArrayDeque<>(List.of(first));
        Result last = first.handed();
        while (!workList.isEmpty() && !isOver()) {
            Due due = workList.pop();
            Executed executed = execute(due);
            Result result = executed.result();
            Result handedOn = result.withEntryNumber(due.handed().entryNumber() + 1);
            List<EntryNode> next = isOver() ? List.of() : successors(due.entry(), executed);
            boolean parallel = due.entry().launchesInParallel();
            if (parallel && next.size() > 1) {
                result = runInParallel(next, handedOn);
            } else {
                Optional<Boolean> flag = parallel && due.flag().isEmpty() ? Optional.of(result.success()) : due.flag();
                AtomicReference<Result> shared = new AtomicReference<>(handedOn);
                for (int i = next.size() - 1; i >= 0; i--) {
                    workList.push(new Due(next.get(i), shared, flag));
                }
            }
            last = result.withSuccess(due.flag().orElse(result.success()) && result.errors() == 0);
        }
        return last;
    }

    private static List<EntryNode> successors(EntryNode entry, Executed executed) {
        List<EntryNode> next = new ArrayList<>();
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
    private Result runInParallel(List<EntryNode> branches, Result launched) {
        List<CompletableFuture<Result>> running = new ArrayList<>();
        for (EntryNode branch : branches) {
            run.log().basic("Launched job entry [" + branch.name() + "] in parallel.");
            running.add(CompletableFuture.supplyAsync(
                    () -> runFrom(new Due(branch, launched)), run.session().threads()));
        }
        Result total = launched.with(Counter.ERRORS, 0);
        List<Batch> rows = new ArrayList<>(launched.batches());
        for (CompletableFuture<Result> branch : running) {
            Result result = branch.join();
            total = total.plusCounts(result).plusFiles(result.files());
            rows.addAll(result.batches());
        }
        return total.withRows(rows);
    }

    private Executed execute(Due due) {
        EntryNode entry = due.entry();
        boolean isStart = entry.equals(graph.start());
        if (!isStart) {
            run.log().basic("Starting entry [" + entry.name() + "]");
        }
        run.session().listener().entryStarted(run, entry.name());
        run.following().entryStarted(entry.name());
        Class<? extends EntryDefinition> plugin = requireNonNull(plugins.get(entry));
        Context context = new Context(entry, new Resources());
        Executed executed = PluginContext.callInto(plugin, () -> context.execute(plugin, due));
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
        private boolean endsJob;

        Context(EntryNode entry, Resources shared) {
            super(run, entry.name(), entry.name(), run.variables(), shared);
            this.entry = entry;
            this.shared = shared;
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
                EntryDefinition definition = Settings.bind(plugin, entry.element(), variables(), EntryNode.ENVELOPE);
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
