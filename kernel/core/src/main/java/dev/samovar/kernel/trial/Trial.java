package dev.samovar.kernel.trial;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Resources;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.kernel.Engines;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.Engine;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Runner;
import dev.samovar.kernel.transformation.StepPlace;
import dev.samovar.kernel.transformation.TransformationRun;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A run of just those steps of a transformation that some of its steps need, with stand-ins for the others. */
public final class Trial {
    private final FileRun run;
    private final TransformationGraph graph;
    private final Map<StepNode, Optional<StepDefinition>> definitions = new HashMap<>();
    private final Map<StepNode, StepDefinition> standIns = new HashMap<>();
    private final Set<StepNode> replaced = new HashSet<>();
    private final Set<StepNode> wanted = new HashSet<>();

    public Trial(FileRun run) {
        if (run.file().isJob()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, run.file().path() + " is a job, and only a transformation has rows");
        }
        this.run = run;
        this.graph = new TransformationGraph(run.file());
    }

    /** Runs a trial of a file, which leaves no trace in log tables. The files that it calls run whole. */
    public static Outcome launch(Runner runner, Launch launch, KettleFile file, Engine trial) {
        return runner.run(
                launch.file(file).withoutLogTables(),
                run -> run.caller().isEmpty() ? trial.run(run) : Engines.run(run));
    }

    public TransformationGraph graph() {
        return graph;
    }

    /** The step of this name, which must be one that runs. */
    public StepNode step(String name) {
        Optional<StepNode> step = graph.find(name);
        return step.filter(graph.steps()::contains)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        step.isPresent()
                                ? "The step '" + name + "' does not run, because it has no enabled hop"
                                : "There is no step '" + name + "' in "
                                        + run.file().path() + ". Its steps are: "
                                        + graph.steps().stream()
                                                .map(StepNode::name)
                                                .collect(Collectors.joining(", "))));
    }

    /** Shows the rows that a step passes on, and so makes it and all that feed it run. */
    public void observe(StepNode step, Consumer<Batch> observer) {
        wanted.add(step);
        run.call().observe(step.name(), observer);
    }

    /** Makes a step emit these rows, and need nothing. */
    public void replace(StepNode step, List<Batch> rows) {
        replaced.add(step);
        standIns.put(step, (TaskStep) opened -> context -> {
            if (context.copy() == 0) {
                rows.forEach(context.outputs()::emit);
            }
        });
    }

    /** Makes a step pass its main input on, and do nothing else. */
    public void switchOff(StepNode step) {
        standIns.put(step, new SwitchedOff(task(step).map(TaskStep::infoSteps).orElse(List.of())));
    }

    private record SwitchedOff(List<String> infoSteps) implements TaskStep {
        @Override
        public Set<Trait> traits() {
            return Set.of(Trait.KEEPS_ORDER);
        }

        @Override
        public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
            return inputs.main();
        }

        @Override
        public Task open(StepContext opened) {
            return context -> context.input().forEach(context.outputs()::emit);
        }
    }

    /** Whether the step makes no promise to leave everything outside the transformation as it is. */
    public boolean mayWrite(StepNode step) {
        return !standIns.containsKey(step) && !has(step, Trait.READ_ONLY);
    }

    private boolean has(StepNode step, Trait trait) {
        return definition(step).map(found -> found.traits().contains(trait)).orElse(false);
    }

    /** The steps that would run and {@linkplain #mayWrite may write}. One that cannot be configured fails the run anyway. */
    public List<StepNode> writers() {
        Set<StepNode> needed = neededBy(wanted);
        return graph.steps().stream()
                .filter(step -> needed.contains(step)
                        && mayWrite(step)
                        && definition(step).isPresent())
                .toList();
    }

    /** Whether the order of a step's rows is the same in every run: it is not where streams or copies meet. */
    public boolean hasFixedOrder(StepNode last) {
        for (StepNode step : neededBy(Set.of(last))) {
            List<StepNode> info = named(task(step).map(TaskStep::infoSteps));
            long streams = graph.inputs(step).stream()
                    .filter(hop -> !info.contains(hop.from()))
                    .count();
            boolean mixes = streams > 1 && !replaced.contains(step) && !has(step, Trait.READS_INPUTS_APART);
            if (mixes || graph.copies(step, run.variables()) > 1) {
                return false;
            }
        }
        return true;
    }

    private Set<StepNode> neededBy(Set<StepNode> last) {
        Set<StepNode> needed = new HashSet<>();
        Deque<StepNode> due = new ArrayDeque<>(last);
        while (!due.isEmpty()) {
            StepNode step = due.pop();
            if (needed.add(step) && !replaced.contains(step)) {
                graph.inputs(step).forEach(hop -> due.add(hop.from()));
                due.addAll(named(task(step).map(TaskStep::watchedSteps)));
            }
        }
        return needed;
    }

    private List<StepNode> named(Optional<List<String>> names) {
        return names.orElse(List.of()).stream()
                .flatMap(name -> graph.find(name).stream())
                .toList();
    }

    private Optional<TaskStep> task(StepNode step) {
        return definition(step).filter(TaskStep.class::isInstance).map(TaskStep.class::cast);
    }

    private Optional<StepDefinition> definition(StepNode step) {
        return definitions.computeIfAbsent(step, unused -> {
            try (Resources resources = new Resources()) {
                return Optional.of(new StepPlace(run, graph, step, 0, 1, resources).configure());
            } catch (SamovarException e) {
                // The run reports it, if it needs the step.
                return Optional.empty();
            }
        });
    }

    public Outcome run() {
        // The other steps keep their hops and drop their rows, so that rows are dealt out as in a whole run.
        TaskStep idle = opened -> context -> {};
        Set<StepNode> needed = neededBy(wanted);
        Map<String, StepDefinition> byName = new HashMap<>();
        for (StepNode step : graph.steps()) {
            StepDefinition standIn = needed.contains(step) ? standIns.get(step) : idle;
            if (standIn != null) {
                byName.put(step.name(), standIn);
            }
        }
        return TransformationRun.run(run, byName);
    }
}
