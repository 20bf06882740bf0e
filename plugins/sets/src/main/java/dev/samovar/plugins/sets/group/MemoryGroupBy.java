package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "MemoryGroupBy", summary = "Aggregates the rows of each key, in whatever order they come.")
public record MemoryGroupBy(
        @Setting(value = "group/field", inject = "FIELDS") List<Key> keys,

        @Setting(value = "fields/field", inject = "AGGREGATES")
        List<Line> measures,

        @Setting(
                value = "give_back_row",
                inject = "ALWAYSGIVINGBACKONEROW",
                help = "Y gives a row even for an empty input.")
        String givesRow)
        implements TaskStep {

    public record Key(
            @Setting(value = "name", inject = "GROUPFIELD") String name) {}

    public record Line(
            @Setting(value = "aggregate", inject = "AGGREGATEFIELD")
            String name,

            @Setting(value = "subject", inject = "SUBJECTFIELD")
            String subject,

            @Setting(value = "type", inject = "AGGREGATETYPE")
            GroupFunction function,

            @Setting(value = "valuefield", expand = Expand.VARIABLES, inject = "VALUEFIELD", help = VALUE_HELP)
            String value)
            implements Measure {
        public Line {
            if (function.isCumulative()) {
                throw SamovarException.invalid("type", "is " + function + ", which only Group by has");
            }
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Split split() {
        return Grouping.givesRow(givesRow, measures) ? Split.NONE : Split.byKey(keyNames());
    }

    @Override
    public void check(Environment environment) {
        Grouping.check(measures);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> output(grouping(input, environment)));
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    private Grouping grouping(Schema input, Environment environment) {
        return new Grouping(Grouping.Variant.MEMORY, input, keyNames(), measures, environment);
    }

    private static Schema output(Grouping grouping) {
        return grouping.keys().unsorted().append(grouping.results());
    }

    @Override
    public Task open(StepContext opened) {
        return context -> {
            Input input = context.input();
            if (input.hasMore()) {
                Schema layout = input.schema().orElseThrow();
                Grouping grouping = grouping(layout, context);
                new HashGrouping(layout, grouping, output(grouping), new Workspace(context))
                        .run(input, context.outputs());
            } else if (Grouping.givesRow(givesRow, measures)) {
                @Nullable Object[] row = new Object[keys.size() + measures.size()];
                for (int i = 0; i < measures.size(); i++) {
                    row[keys.size() + i] = measures.get(i).function().counts() ? 0L : null;
                }
                context.outputs()
                        .emitRow(output(grouping(Grouping.assumedLayout(input, keyNames(), measures), context)), row);
            }
        };
    }
}
