package dev.samovar.kernel.check;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.run.Resources;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.kernel.model.ErrorHandling;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.transformation.StepPlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks the steps of a transformation that would run, upstream first, and carries the known layouts along the hops. */
final class TransformationCheck {
    private final FileRun run;
    private final Examined file;
    private final Examination.Follower follower;
    private final TransformationGraph graph;
    private final Map<TransformationGraph.Hop, Schema> layouts = new HashMap<>();
    private final Set<StepNode> tasks = new HashSet<>();
    private final Map<StepNode, Examination> examinations = new LinkedHashMap<>();

    private TransformationCheck(FileRun run, Examined file, Examination.Follower follower) {
        this.run = run;
        this.file = file;
        this.follower = follower;
        this.graph = new TransformationGraph(run.file());
    }

    static void check(FileRun run, Examined file, Examination.Follower follower) {
        TransformationCheck check = new TransformationCheck(run, file, follower);
        for (StepNode step : check.graph.steps()) {
            try (Resources resources = new Resources()) {
                check.examine(step, resources);
            }
        }
        check.findVariablesSetAndRead();
        check.examinations.values().forEach(Examination::finish);
    }

    private void examine(StepNode step, Resources resources) {
        StepPlace place = new StepPlace(run, graph, step, 0, 1, "", resources);
        Examination examination = new Examination(file, step.element(), place);
        examinations.put(step, examination);
        for (TransformationGraph.Hop hop : graph.inputs(step)) {
            examination.follows(
                    requireNonNull(examinations.get(hop.from())), hop.isError() && tasks.contains(hop.from()));
        }
        Optional<StepDefinition> definition =
                examination.configure(Step.POINT, StepDefinition.class, StepNode.ENVELOPE);
        examination.ask(() -> graph.copies(step, run.variables()));
        Optional<ErrorHandling> errorHandling = examination
                .attempt(() -> graph.errorHandling(step, run.variables()))
                .flatMap(found -> found);

        List<TransformationGraph.Hop> main = new ArrayList<>(graph.inputs(step));
        if (definition.orElse(null) instanceof TaskStep task) {
            tasks.add(step);
            Set<StepNode> info = named(examination.attempt(task::infoSteps));
            main.removeIf(hop -> info.contains(hop.from()));
        }
        // Without its settings, there is no telling which of several hops bring a step's main input.
        Optional<Schema> input = definition.isPresent() || main.size() == 1 ? merged(main) : Optional.empty();
        Optional<Schema> output = definition.flatMap(found -> examine(step, found, main, input, place, examination));
        file.layouts.put(step.name(), new StepLayout(input, output));

        // A task may send each of its targets rows of another kind.
        Set<StepNode> targets = definition.orElse(null) instanceof TaskStep task
                ? named(examination.attempt(task::targetSteps))
                : Set.of();
        for (TransformationGraph.Hop hop : graph.outputs(step)) {
            Optional<Schema> carried = hop.isError()
                    ? input.flatMap(rejected -> errorHandling.map(handling -> handling.addFieldsTo(rejected)))
                    : output.filter(unused -> !targets.contains(hop.to()));
            carried.ifPresent(schema -> layouts.put(hop, schema));
        }
    }

    private Optional<Schema> examine(
            StepNode step,
            StepDefinition definition,
            List<TransformationGraph.Hop> main,
            Optional<Schema> input,
            StepPlace place,
            Examination examination) {
        examination.knows(inputs(step, input));
        examination.ask(() -> definition.check(place));
        examination.ask(() -> definition.review(examination));
        Set<Trait> traits = examination.attempt(definition::traits).orElse(Set.of());
        if (!traits.contains(Trait.READS_INPUTS_APART)
                && (!traits.contains(Trait.TAKES_ANY_LAYOUT)
                        || !graph.outputs(step).isEmpty())) {
            findMismatch(main, examination);
        }
        input.ifPresent(schema ->
                examination.attempt(definition::split).ifPresent(split -> findUnsorted(split, schema, examination)));
        Optional<Schema> output;
        if (definition instanceof TaskStep task) {
            examination.follow(task::calledFiles, follower);
            for (String field : examination.attempt(task::inputFields).orElse(List.of())) {
                input.filter(unused -> !field.isEmpty())
                        .ifPresent(schema -> examination.attemptWithLayout(() -> schema.indexOf(field)));
            }
            output = examination
                    .attemptWithLayout(() -> task.outputSchema(inputs(step, input), place))
                    .flatMap(schema -> schema);
        } else {
            output = input.flatMap(schema -> examination.attemptWithLayout(
                    () -> ((BatchStep) definition).bind(schema, place).output()));
        }
        return output.filter(schema -> !examination.isFaulty()
                        && References.in(String.join(",", schema.names())).isEmpty())
                .map(schema -> traits.contains(Trait.KEEPS_ORDER) ? schema : schema.unsorted());
    }

    private Set<StepNode> named(Optional<List<String>> names) {
        return names.orElse(List.of()).stream()
                .flatMap(name -> graph.find(name).stream())
                .collect(Collectors.toSet());
    }

    private Layouts inputs(StepNode step, Optional<Schema> input) {
        return new Layouts() {
            @Override
            public Optional<Schema> main() {
                return input;
            }

            @Override
            public Optional<Schema> of(String source) {
                return graph.find(source)
                        .flatMap(from -> merged(graph.inputs(step).stream()
                                .filter(hop -> hop.from().equals(from))
                                .toList()));
            }
        };
    }

    /** The one layout of these hops, if it is known for each. */
    private Optional<Schema> merged(List<TransformationGraph.Hop> hops) {
        List<Schema> known =
                hops.stream().map(layouts::get).filter(Objects::nonNull).toList();
        if (known.isEmpty() || known.size() < hops.size() || !known.stream().allMatch(known.get(0)::hasLayoutOf)) {
            return Optional.empty();
        }
        return Optional.of(hops.size() == 1 ? known.get(0) : known.get(0).unsorted());
    }

    private void findMismatch(List<TransformationGraph.Hop> hops, Examination examination) {
        List<TransformationGraph.Hop> known =
                hops.stream().filter(layouts::containsKey).toList();
        for (TransformationGraph.Hop hop : known) {
            Schema first = requireNonNull(layouts.get(known.get(0)));
            Schema other = requireNonNull(layouts.get(hop));
            if (!other.hasLayoutOf(first)) {
                // Only a warning, since it does no harm while just one of the streams has rows.
                examination.add(
                        Finding.Severity.WARNING,
                        ErrorCode.LAYOUT_MISMATCH.name(),
                        "Streams of different layouts enter this step: " + first + " from '"
                                + known.get(0).from().name() + "', and " + other + " from '"
                                + hop.from().name()
                                + "'. If both have rows, Kettle mixes up their values and Samovar fails. Give them the same fields with Select values");
                return;
            }
        }
    }

    private static void findUnsorted(Split split, Schema input, Examination examination) {
        if (split.kind() != Split.Kind.BY_CONSECUTIVE_KEY) {
            return;
        }
        Set<Integer> keys = split.keys().stream().map(input::find).collect(Collectors.toSet());
        if (!keys.contains(-1)
                && !keys.equals(input.sortKeys().stream().limit(keys.size()).collect(Collectors.toSet()))) {
            examination.add(
                    Finding.Severity.WARNING,
                    Finding.UNSORTED_INPUT,
                    "This step works on consecutive rows, and no step before it sorts them on "
                            + String.join(", ", split.keys())
                            + ". Add a Sort rows step, unless the source is in that order");
        }
    }

    private void findVariablesSetAndRead() {
        examinations.forEach((setter, setting) -> setting.sets()
                .keySet()
                .forEach(name -> examinations.forEach((reader, reading) -> {
                    if (!reader.equals(setter) && reading.reads(name)) {
                        reading.add(
                                Finding.Severity.WARNING,
                                Finding.VARIABLE_SET_AND_READ,
                                "The variable " + name + " is set by '" + setter.name()
                                        + "' in this same transformation. All steps start at once, so this one sees"
                                        + " the value from before. If it needs the new one, set it in an earlier transformation");
                    }
                })));
    }
}
