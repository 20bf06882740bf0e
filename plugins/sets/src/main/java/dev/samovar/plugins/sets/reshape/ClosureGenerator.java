package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

@Step(
        id = "ClosureGenerator",
        summary = "Gives each child of a hierarchy with itself and each of its ancestors, and their distance.")
public record ClosureGenerator(
        @Setting("parent_id_field") String parentField,
        @Setting("child_id_field") String childField,
        @Setting("distance_field") String distanceField,

        @Setting(value = "is_root_zero", help = "A parent of 0, like a null, means that there is none.")
        boolean rootIsZero)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private Schema output(Schema input) {
        return Schema.EMPTY.append(
                input.field(input.indexOf(parentField)),
                input.field(input.indexOf(childField)),
                Steps.counter(distanceField).withSize(10, -1));
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            Schema output = output(input);
            Field parent = output.field(0);
            Field child = output.field(1);
            Conversions conversions = context.conversions();
            UnaryOperator<Column> asChild =
                    parent.type() == child.type() ? column -> column : conversions.converter(parent, child)::convert;
            UnaryOperator<Column> asParent =
                    parent.type() == child.type() ? column -> column : conversions.converter(child, parent)::convert;
            Object root = rootIsZero
                    ? conversions
                            .converter(Field.of("root", ValueType.INTEGER), child)
                            .convertValue(0L)
                    : null;
            Schema links = Schema.of(child, child);
            BatchSource rows = context.input()::next;
            new Hierarchy(new Workspace(context), links, rows.map(batch -> {
                        Column parents = asChild.apply(batch.column(input.indexOf(parentField)));
                        int[] real = new int[batch.size()];
                        Arrays.setAll(real, row -> root != null && root.equals(parents.get(row)) ? -1 : row);
                        return Batch.of(
                                links,
                                batch.size(),
                                batch.column(input.indexOf(childField)).withSourceText(null),
                                parents.select(real, real.length).withSourceText(null));
                    }))
                    .close(batch -> context.outputs().emit(batch.replace(output, 0, asParent.apply(batch.column(0)))));
        });
    }
}
