package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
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
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "MergeJoin", summary = "Joins two streams on their keys, and sorts either if it is not in that order.")
public record MergeJoin(
        @Setting(value = "join_type", inject = "JOIN_TYPE") JoinType type,
        @Setting(value = "step1", inject = "LEFT_STEP") String leftStep,
        @Setting(value = "step2", inject = "RIGHT_STEP") String rightStep,

        @Setting(value = "keys_1/key", inject = "KEY_FIELD1")
        List<String> leftKey,

        @Setting(value = "keys_2/key", inject = "KEY_FIELD2")
        List<String> rightKey)
        implements TaskStep {
    public MergeJoin {
        if (leftKey.size() != rightKey.size()) {
            throw SamovarException.invalid(
                    "keys_2", "has " + rightKey.size() + " fields, and <keys_1> has " + leftKey.size());
        }
    }

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public List<String> infoSteps() {
        return List.of(leftStep, rightStep);
    }

    @Override
    public void check(Environment environment) {
        SortedInputs.requireTwo("step1", leftStep, "step2", rightStep);
    }

    private List<SortedInputs.Source> sources() {
        return List.of(new SortedInputs.Source(leftStep, leftKey), new SortedInputs.Source(rightStep, rightKey));
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return SortedInputs.joinedLayout(sources(), inputs);
    }

    @Override
    public void review(Review review) {
        SortedInputs.review(sources(), review);
    }

    @Override
    public Task open(StepContext opened) {
        check(opened);
        return context -> {
            SortedInputs inputs = new SortedInputs(context, sources());
            Schema output = type.layout(inputs.schema(0), inputs.schema(1));
            new SortedJoin(
                            inputs.cursor(0),
                            inputs.cursor(1),
                            type,
                            new Workspace(context),
                            (left, right) -> Steps.beside(output, left, right))
                    .rows()
                    .forEach(context.outputs()::emit);
        };
    }
}
