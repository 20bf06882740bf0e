package dev.samovar.plugins.sets.group;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.aggregate.Aggregate;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.Count;
import dev.samovar.plugins.sets.aggregate.Pick;
import dev.samovar.plugins.sets.aggregate.Sum;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "AggregateRows", summary = "Aggregates all rows into one.")
public record AggregateRows(@Setting("fields/field") List<Line> lines) implements TaskStep {
    public enum Kind {
        SUM,
        AVERAGE,
        COUNT,
        MIN,
        MAX,
        @Codes({"FIRST", "NONE(=first value)", "NONE", ""})
        FIRST,
        LAST,
        @Codes("FIRST INCLUDING NULL")
        FIRST_WITH_NULL,
        @Codes("LAST INCLUDING NULL")
        LAST_WITH_NULL
    }

    public record Line(
            @Setting("name") String subject,
            @Setting("rename") String name,
            @Setting("type") Kind kind) {
        Field result(Schema input) {
            Field field = input.field(input.indexOf(subject))
                    .withName(name.isEmpty() ? subject : name)
                    .withOrigin("");
            if (kind != Kind.SUM && kind != Kind.AVERAGE && kind != Kind.COUNT) {
                return field;
            }
            return field.type().isNumeric()
                    ? field.withType(ValueType.NUMBER).withSize(-1, -1)
                    : Field.of(field.name(), ValueType.NUMBER);
        }

        Aggregate aggregate(Schema input, Conversions conversions) {
            int field = input.indexOf(subject);
            Field result = result(input);
            if (kind == Kind.COUNT) {
                return Count.asNumber(result, field, conversions);
            }
            if (kind == Kind.SUM || kind == Kind.AVERAGE) {
                Sum sum = new Sum(
                        input.field(field),
                        ValueType.NUMBER,
                        kind == Kind.SUM ? Sum.Kind.TOTAL : Sum.Kind.AVERAGE,
                        conversions);
                return new Aggregate(result, Aggregate.values(input, field, ValueType.NUMBER, conversions), sum);
            }
            return new Aggregate(
                    result,
                    batch -> batch.column(field),
                    Pick.valueOf(kind.name()).of(result, true, conversions));
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main()
                .map(input -> Schema.EMPTY.append(
                        lines.stream().map(line -> line.result(input)).toList()));
    }

    @Override
    public void review(Review review) {
        review.differs(
                "Kettle swaps the minimum and maximum, and skips nulls for the first value including null. Here each is as named");
    }

    @Override
    public Task open(StepContext opened) {
        return context -> context.input()
                .schema()
                .ifPresent(input -> context.outputs()
                        .emit(new Aggregates(lines.stream()
                                        .map(line -> line.aggregate(input, context.conversions()))
                                        .toList())
                                .over(context.input()::next)));
    }
}
