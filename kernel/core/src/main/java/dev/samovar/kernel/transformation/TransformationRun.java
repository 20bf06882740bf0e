package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.StepStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs a transformation: configures, prepares and opens all steps, and then lets them all work at once. */
public final class TransformationRun {
    private final FileRun run;
    private final TransformationGraph graph;
    private final Map<String, StepDefinition> standIns;
    private final Exchange exchange = new Exchange();
    private final ResultCollector result = new ResultCollector();
    private final Resources resources = new Resources();
    private final Map<StepNode, List<StepDriver>> driversByStep = new HashMap<>();
    private final Map<StepNode, SharedByCopies> sharedByStep = new HashMap<>();
    private final List<StepDriver> drivers = new ArrayList<>();
    private final Map<Exchange.Party, Runnable> feeds = new LinkedHashMap<>();
    private final Map<StepCopy, Set<StepCopy>> waiters = new HashMap<>();
    private final AtomicBoolean failed = new AtomicBoolean();
    private volatile boolean halted;
    private Predicate<StepNode> survivesFailure = step -> false;

    private record SharedByCopies(Resources resources, AtomicInteger uncommitted) {}

    private TransformationRun(FileRun run, Map<String, StepDefinition> standIns) {
        this.standIns = standIns;
        this.run = run;
        Catalog catalog = run.session().catalog();
        this.graph = run.session()
                .graphs()
                .get(run.file(), TransformationGraph.class, () -> new TransformationGraph(run.file()));
        for (StepNode step : graph.steps()) {
            try {
                if (!standIns.containsKey(step.name())) {
                    catalog.require(Step.POINT, step.type(), StepDefinition.class);
                }
            } catch (SamovarException e) {
                throw e.at(step.placeIn(run.file()));
            }
        }
    }

    public static Outcome run(FileRun run) {
        return run(run, Map.of());
    }

    /** Runs it with these definitions in place of the steps that they are named for. */
    public static Outcome run(FileRun run, Map<String, StepDefinition> standIns) {
        TransformationRun transformation = new TransformationRun(run, standIns);
        try (Resources unused = transformation.resources) {
            return transformation.runSteps();
        }
    }

    private Outcome runSteps() {
        run.log().basic("Dispatching started for transformation [" + run.file().name() + "]");
        Wiring wiring;
        try {
            graph.steps().forEach(this::configure);
            wiring = new Wiring(this, driversByStep);
        } catch (SamovarException e) {
            run.report(run.log(), e);
            return new Outcome(result.build(run, List.of()).failed(), Outcome.Stage.INITIALISING);
        }
        for (StepDriver driver : drivers) {
            driver.step.stopSignal().onStop(() -> {
                if (!driver.isWindingDown()) {
                    driver.step.party().cancel();
                }
            });
        }
        List<StepCopy> copies = drivers.stream().map(driver -> driver.step).toList();
        run.session().listener().started(run, List.copyOf(copies));
        copies.forEach(copy -> run.following().stepCreated(copy.name(), copy.copy(), copy.counters()));
        boolean opened = initialise(StepDriver::prepare) && initialise(StepDriver::open);
        if (opened) {
            survivesFailure = wiring::isOnErrorBranch;
            // A feed may wait on the caller's own input for long after this run has ended, so nothing waits for it.
            feeds.values().forEach(run.session().threads()::execute);
            new Supervisor(this, drivers).run(wiring.tasks());
        } else {
            drivers.forEach(driver -> driver.step.stopSignal().stop());
            drivers.forEach(StepDriver::abort);
        }
        Result built = result.build(run, copies);
        return new Outcome(
                run.stopSignal().isStopped() ? built.withSuccess(false).withStopped(true) : built,
                opened ? Outcome.Stage.RUNNING : Outcome.Stage.INITIALISING);
    }

    private void configure(StepNode step) {
        try {
            int copies = graph.copies(step, run.variables());
            SharedByCopies shared = new SharedByCopies(new Resources(), new AtomicInteger(copies));
            resources.own(shared.resources());
            sharedByStep.put(step, shared);
            List<StepDriver> made = new ArrayList<>();
            for (int copy = 0; copy < copies; copy++) {
                made.add(StepDriver.of(this, new StepCopy(this, step, copy, copies, shared.resources())));
            }
            driversByStep.put(step, made);
            drivers.addAll(made);
        } catch (RuntimeException | LinkageError e) {
            throw Failures.explain(e).at(step.placeIn(run.file()));
        }
    }

    /** In the order of the file, which is the only order that the user can see and change. */
    private boolean initialise(Consumer<StepDriver> phase) {
        List<StepDriver> inFileOrder = new ArrayList<>(drivers);
        inFileOrder.sort(
                Comparator.comparingInt(driver -> driver.step.node().element().line()));
        return inFileOrder.stream().allMatch(driver -> !isStopping() && driver.attempt(() -> phase.accept(driver)));
    }

    /** Logs the failure and stops every step but those that only handle rejected rows. */
    void fail(StepCopy step, SamovarException failure) {
        step.counters().add(Counter.ERRORS, 1);
        // Steps that fail at the same moment nearly always do so for the same reason.
        if (failed.compareAndSet(false, true) || survivesFailure.test(step.node())) {
            run.report(step.log(), failure.at(step.node().placeIn(run.file())));
        }
        for (StepDriver driver : drivers) {
            if (!survivesFailure.test(driver.step.node())) {
                driver.step.stopSignal().stop();
            }
        }
    }

    /** A step has ended early although nobody has stopped it. */
    void noteIncomplete(StepCopy step) {
        if (!isStopping()) {
            fail(step, new SamovarException(ErrorCode.ABORTED, "The step was stopped before it had finished"));
        }
    }

    boolean isStopping() {
        return failed.get() || halted || run.stopSignal().isStopped();
    }

    void stopAll() {
        halted = true;
        drivers.forEach(driver -> driver.step.stopSignal().stop());
    }

    /** Stops the sources, but not one whose rows some step looks things up in: half of those would give wrong results. */
    void stopSources(StepCopy asking) {
        Set<StepNode> needed = new HashSet<>();
        List<StepNode> steps = graph.steps();
        for (int i = steps.size() - 1; i >= 0; i--) {
            StepNode step = steps.get(i);
            if (graph.outputs(step).stream()
                    .anyMatch(hop -> needed.contains(hop.to())
                            || copiesOf(hop.to().name()).get(0).readsApart(step))) {
                needed.add(step);
            }
        }
        for (StepDriver driver : drivers) {
            StepNode step = driver.step.node();
            if (graph.inputs(step).isEmpty() && !needed.contains(step) && !driver.step.equals(asking)) {
                driver.windDown();
            }
        }
    }

    /** The last copy of a step to commit does so for what the copies have shared. */
    void copyCommitted(StepCopy step) {
        SharedByCopies shared = requireNonNull(sharedByStep.get(step.node()));
        if (shared.uncommitted().decrementAndGet() == 0) {
            shared.resources().commit();
            shared.resources().close();
        }
    }

    void copyEnded(StepCopy step, StepStatus.State state) {
        exchange.lock.lock();
        try {
            step.enter(state);
            waiters.getOrDefault(step, Set.of())
                    .forEach(waiter -> waiter.party().wake());
        } finally {
            exchange.lock.unlock();
        }
    }

    void await(StepCopy waiter, StepCopy awaited) {

        exchange.lock.lock();
        try {
            waiters.computeIfAbsent(awaited, unused -> new HashSet<>()).add(waiter);
            while (!awaited.hasEnded()) {
                waiter.party().awaitAny(List.of(awaited.party()), awaited.name() + " to finish");
            }
        } finally {
            exchange.lock.unlock();
        }
        if (awaited.state() != StepStatus.State.FINISHED) {
            throw new RunStopped();
        }
    }

    List<StepCopy> copiesOf(String name) {
        return graph
                .find(name)
                .map(driversByStep::get)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        "No step called '" + name + "' runs in " + run.file().path()))
                .stream()
                .map(driver -> driver.step)
                .toList();
    }

    void addFeed(Exchange.Party party, Runnable feed) {
        feeds.put(party, feed);
    }

    Optional<StepDefinition> standInFor(StepNode step) {
        return Optional.ofNullable(standIns.get(step.name()));
    }

    FileRun fileRun() {
        return run;
    }

    TransformationGraph graph() {
        return graph;
    }

    Exchange exchange() {
        return exchange;
    }

    ResultCollector result() {
        return result;
    }

    /** What lives until all steps have ended. */
    Resources resources() {
        return resources;
    }
}
