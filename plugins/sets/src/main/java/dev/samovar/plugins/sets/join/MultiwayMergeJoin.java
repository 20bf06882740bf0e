package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.spill.KeyedBatch;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "MultiwayMergeJoin", summary = "Joins any number of streams on their keys.")
public record MultiwayMergeJoin(
        @Setting(value = "join_type", inject = "JOIN_TYPE", help = "INNER or FULL OUTER.")
        JoinType type,

        @Setting(
                value = "keys/key",
                inject = "KEY_FIELDS",
                help = "For each input, its key's fields with commas between them.")
        List<String> keys,

        @Setting(value = "number_input", help = "How many of the tags step0, step1 and so on there are.")
        int stepCount,

        @Setting(value = "input_steps/step", inject = "INPUT_STEPS", help = "The inputs, where they are injected.")
        List<String> injectedSteps,

        @Setting("step#") List<String> savedSteps)
        implements TaskStep {
    public MultiwayMergeJoin {
        if (type.keepsLeft() != type.keepsRight()) {
            throw SamovarException.invalid("join_type", "must be INNER or FULL OUTER");
        }
    }

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public List<String> infoSteps() {
        return injectedSteps.isEmpty()
                ? savedSteps.stream().limit(Math.max(0, stepCount)).toList()
                : injectedSteps;
    }

    /** As in Kettle, an input whose hop is disabled is left out. */
    private List<SortedInputs.Source> sources(StepEnvironment environment) {
        List<String> steps = infoSteps();
        List<SortedInputs.Source> sources = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            if (environment.inputSteps().stream().noneMatch(steps.get(i)::equalsIgnoreCase)) {
                continue;
            }
            List<String> key = i < keys.size()
                    ? Arrays.stream(keys.get(i).split(",", -1))
                            .map(String::strip)
                            .toList()
                    : List.of();
            if (key.isEmpty()
                    || (!sources.isEmpty() && key.size() != sources.get(0).key().size())) {
                throw SamovarException.invalid(
                        "keys",
                        "must name equally many fields for each input, and has " + key + " for '" + steps.get(i) + "'");
            }
            sources.add(new SortedInputs.Source(steps.get(i), key));
        }
        return sources;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return SortedInputs.joinedLayout(sources(environment), inputs);
    }

    @Override
    public void review(Review review) {
        if (review.environment() instanceof StepEnvironment step) {
            SortedInputs.review(sources(step), review);
        }
    }

    @Override
    public Task open(StepContext opened) {
        List<SortedInputs.Source> sources = sources(opened);
        for (String step : opened.inputSteps()) {
            if (infoSteps().stream().noneMatch(step::equalsIgnoreCase)) {
                throw SamovarException.invalid("number_input", "leaves out '" + step + "', whose rows would be lost");
            }
        }
        return context -> {
            if (sources.isEmpty()) {
                return;
            }
            SortedInputs inputs = new SortedInputs(context, sources);
            Workspace workspace = new Workspace(context);
            Schema layout = sources.size() == 1 ? inputs.schema(0) : inputs.commonOrder(0);
            KeyedBatch.Source joined = inputs.rows(0);
            for (int i = 1; i < sources.size(); i++) {
                Schema wider = type.layout(layout, inputs.schema(i));
                // Each further input is the outer one: in Kettle, the rows of the first change fastest.
                joined = new SortedJoin(
                        inputs.cursor(i),
                        new Cursor(layout, joined),
                        type,
                        workspace,
                        (later, earlier) -> Steps.beside(wider, earlier, later));
                layout = wider;
            }
            for (KeyedBatch batch = joined.next(); batch != null; batch = joined.next()) {
                context.outputs().emit(batch.rows().withSchema(layout));
            }
        };
    }
}
