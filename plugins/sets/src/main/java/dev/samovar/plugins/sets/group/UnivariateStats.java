package dev.samovar.plugins.sets.group;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.aggregate.Accumulator;
import dev.samovar.plugins.sets.aggregate.Aggregate;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.Count;
import dev.samovar.plugins.sets.aggregate.Deviation;
import dev.samovar.plugins.sets.aggregate.Percentile;
import dev.samovar.plugins.sets.aggregate.Pick;
import dev.samovar.plugins.sets.aggregate.Sum;
import dev.samovar.plugins.sets.spill.Workspace;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Step(id = "UnivariateStats", summary = "Gives one row of statistics for numeric fields.")
public record UnivariateStats(@Setting("univariate_stats") List<Line> lines) implements TaskStep {
    public record Line(
            @Setting("source_field_name") String subject,

            @Setting(value = "N", byDefault = "Y", help = "The number of values that are not null.")
            boolean count,

            @Setting(value = "mean", byDefault = "Y") boolean mean,

            @Setting(value = "stdDev", byDefault = "Y", help = "The standard deviation of a sample.")
            boolean deviation,

            @Setting(value = "min", byDefault = "Y") boolean min,
            @Setting(value = "max", byDefault = "Y") boolean max,
            @Setting(value = "median", byDefault = "Y") boolean median,

            @Setting(value = "percentile", byDefault = "-1", help = "From 0 to 1; below 0 for none.")
            double percentile,

            @Setting(value = "interpolate", byDefault = "Y") boolean interpolates) {
        public Line {
            if (percentile > 1) {
                throw SamovarException.invalid("percentile", "is " + percentile + ", and must be at most 1");
            }
        }
    }

    /** The accumulator is null for the count. */
    private record Statistic(
            Field result, int field, @Nullable Function<Workspace, Accumulator> accumulator) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main()
                .map(input -> Schema.EMPTY.append(statistics(input, environment.conversions()).stream()
                        .map(Statistic::result)
                        .toList()));
    }

    private List<Statistic> statistics(Schema input, Conversions conversions) {
        List<Statistic> statistics = new ArrayList<>();
        for (Line line : lines) {
            int index = input.indexOf(line.subject());
            Field field = input.field(index);
            if (!field.type().isNumeric()) {
                throw SamovarException.invalid(
                        "source_field_name", "names '" + field.name() + "', which is not numeric");
            }
            Field number = field.withType(ValueType.NUMBER);
            Percentile.Method method =
                    line.interpolates() ? Percentile.Method.INTERPOLATED : Percentile.Method.AVERAGED;
            BiConsumer<String, @Nullable Function<Workspace, Accumulator>> add = (label, accumulator) -> statistics.add(
                    new Statistic(Field.of(line.subject() + "(" + label + ")", ValueType.NUMBER), index, accumulator));
            if (line.count()) {
                statistics.add(new Statistic(Field.of(line.subject() + "(N)", ValueType.NUMBER), index, null));
            }
            if (line.mean()) {
                add.accept("mean", workspace -> new Sum(field, ValueType.NUMBER, Sum.Kind.AVERAGE, conversions));
            }
            if (line.deviation()) {
                add.accept("stdDev", workspace -> new Deviation(true));
            }
            if (line.min()) {
                add.accept("min", workspace -> Pick.MIN.of(number, true, conversions));
            }
            if (line.max()) {
                add.accept("max", workspace -> Pick.MAX.of(number, true, conversions));
            }
            if (line.median()) {
                add.accept("median", workspace -> new Percentile(workspace, method, 50));
            }
            if (line.percentile() >= 0) {
                NumberFormat label = NumberFormat.getInstance();
                label.setMaximumFractionDigits(2);
                double percent = 100 * line.percentile();
                add.accept(
                        label.format(percent) + "th percentile",
                        workspace -> new Percentile(workspace, method, percent));
            }
        }
        return statistics;
    }

    @Override
    public Task open(StepContext opened) {
        return context -> context.input().schema().ifPresent(input -> {
            Workspace workspace = new Workspace(context);
            Conversions conversions = context.conversions();
            List<Aggregate> aggregates = new ArrayList<>();
            for (Statistic statistic : statistics(input, conversions)) {
                Function<Workspace, Accumulator> accumulator = statistic.accumulator();
                aggregates.add(
                        accumulator == null
                                ? Count.asNumber(statistic.result(), statistic.field(), conversions)
                                : new Aggregate(
                                        statistic.result(),
                                        Aggregate.values(input, statistic.field(), ValueType.NUMBER, conversions),
                                        accumulator.apply(workspace)));
            }
            context.outputs().emit(new Aggregates(aggregates).over(context.input()::next));
        });
    }
}
