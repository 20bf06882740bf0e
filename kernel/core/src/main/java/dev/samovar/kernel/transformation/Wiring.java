package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.model.Partitioning;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.RunListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Joins the step copies of one run with queues and direct calls, and so decides which share a task. */
final class Wiring {
    /** A longer chain is cut, which bounds the stack and gives other processors work. */
    private static final int MAX_FUSED = 16;

    private final TransformationRun transformation;
    private final TransformationGraph graph;
    private final FileRun run;
    private final Map<StepNode, List<StepDriver>> drivers;
    private final Map<StepNode, Integer> chainLengths = new HashMap<>();
    private final Set<StepNode> errorBranch = new HashSet<>();
    private final Set<StepNode> fed = new HashSet<>();
    private final Map<Exchange.Party, Runnable> tasks = new LinkedHashMap<>();

    Wiring(TransformationRun transformation, Map<StepNode, List<StepDriver>> drivers) {
        this.transformation = transformation;
        this.graph = transformation.graph();
        this.run = transformation.fileRun();
        this.drivers = drivers;
        run.call()
                .feeds()
                .keySet()
                .forEach(name -> fed.add(transformation.copiesOf(name).get(0).node()));
        graph.steps().forEach(this::assignTasks);
        run.call().feeds().forEach(this::addFeed);
        graph.steps().forEach(this::connect);
    }

    /** The work of each thread. */
    Map<Exchange.Party, Runnable> tasks() {
        return tasks;
    }

    /** Whether all of a step's rows come from error hops. Such a step finishes even if the run fails. */
    boolean isOnErrorBranch(StepNode step) {
        return errorBranch.contains(step);
    }

    private List<StepDriver> copies(StepNode step) {
        return requireNonNull(drivers.get(step));
    }

    private void assignTasks(StepNode step) {
        List<TransformationGraph.Hop> inputs = graph.inputs(step);
        if (!inputs.isEmpty() && inputs.stream().allMatch(hop -> hop.isError() || errorBranch.contains(hop.from()))) {
            errorBranch.add(step);
        }
        boolean fused = inputs.size() == 1 && canFuse(inputs.get(0));
        chainLengths.put(step, fused ? chainLengths.getOrDefault(inputs.get(0).from(), 0) + 1 : 1);
        for (StepDriver driver : copies(step)) {
            StepCopy copy = driver.step;
            if (fused) {
                copy.joinTask(copies(inputs.get(0).from()).get(copy.copy()).step.party());
            } else {
                copy.joinTask(transformation.exchange().newParty(copy.log().subject()));
                tasks.put(copy.party(), driver::run);
            }
        }
    }

    private boolean canFuse(TransformationGraph.Hop hop) {
        return !hop.isError()
                && !fed.contains(hop.to())
                && pairsCopies(hop)
                && copies(hop.from()).get(0) instanceof BatchDriver
                && copies(hop.to()).get(0) instanceof BatchDriver
                && chainLengths.getOrDefault(hop.from(), 0) < MAX_FUSED;
    }

    /** As in Kettle, steps with the same number of copies are joined copy to copy. */
    private boolean pairsCopies(TransformationGraph.Hop hop) {
        return copies(hop.from()).size() == copies(hop.to()).size()
                && repartitioning(hop).isEmpty();
    }

    private Optional<Partitioning> repartitioning(TransformationGraph.Hop hop) {
        return graph.partitioning(hop.to(), run.variables())
                .filter(wanted ->
                        !graph.partitioning(hop.from(), run.variables()).equals(Optional.of(wanted)));
    }

    private void connect(StepNode step) {
        for (StepDriver driver : copies(step)) {
            StepCopy copy = driver.step;
            List<Route> routes = new ArrayList<>();
            Optional<Route> errorRoute = Optional.empty();
            for (TransformationGraph.Hop hop : graph.outputs(step)) {
                if (hop.isError()) {
                    errorRoute = Optional.of(route(copy, hop));
                } else {
                    routes.add(route(copy, hop));
                }
            }
            try {
                copy.connect(new StepOutputs(
                        copy, routes, errorRoute, graph.errorHandling(step, run.variables()), observers(copy)));
            } catch (SamovarException e) {
                throw e.at(step.placeIn(run.file()));
            }
        }
    }

    private Route route(StepCopy from, TransformationGraph.Hop hop) {
        List<Link> links = new ArrayList<>();
        for (StepDriver to : pairsCopies(hop) ? List.of(copies(hop.to()).get(from.copy())) : copies(hop.to())) {
            if (to.step.party().equals(from.party())) {
                links.add((BatchDriver) to);
            } else {
                HopQueue queue = new HopQueue(
                        transformation.exchange(),
                        from.name(),
                        from.party(),
                        to.step,
                        hop.isError() && errorBranch.contains(hop.to()));
                to.step.addInput(hop.from(), queue);
                links.add(queue);
            }
        }
        return new Route(hop.to(), links, repartitioning(hop));
    }

    private List<Consumer<Batch>> observers(StepCopy copy) {
        List<Consumer<Batch>> observers = new ArrayList<>();
        run.call().observers().forEach((name, observer) -> {
            if (transformation.copiesOf(name).contains(copy)) {
                observers.add(observer);
            }
        });
        RunListener listener = run.session().listener();
        if (run.caller().isEmpty() && !listener.equals(RunListener.NONE)) {
            observers.add(batch -> listener.rowsPassed(copy, batch));
        }
        return observers;
    }

    private void addFeed(String stepName, Iterable<Batch> rows) {
        List<StepCopy> targets = transformation.copiesOf(stepName);
        Exchange.Party party = transformation.exchange().newParty("the caller");
        List<Link> links = new ArrayList<>();
        for (StepCopy target : targets) {
            HopQueue queue = new HopQueue(transformation.exchange(), "the caller", party, target, false);
            target.addInput(null, queue);
            links.add(queue);
        }
        transformation.addFeed(party, () -> {
            Dealer dealer = new Dealer(links);
            Optional<Schema> schema = Optional.empty();
            try {
                for (Batch batch : rows) {
                    schema = Optional.of(batch.schema());
                    if (batch.size() > 0) {
                        dealer.deal(batch);
                    }
                    if (targets.stream().allMatch(StepCopy::hasEnded)) {
                        break;
                    }
                }
            } catch (RuntimeException | Error e) {
                if (!(e instanceof RunStopped)) {
                    transformation.fail(targets.get(0), Failures.explain(e));
                }
                links.forEach(Link::abort);
                return;
            }
            for (Link link : links) {
                link.end(schema);
            }
        });
    }
}
