package dev.samovar.plugins.fields;

import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;

@Step(id = "NumberRange", summary = "Names the ranges that a number lies in.")
public record NumberRange(
        @Setting("inputField") String source,
        @Setting("outputField") String target,

        @Setting(value = "fallBackValue", help = "For null, and for a number in no range.")
        String otherwise,

        @Setting(value = "rules/rule", help = "The names of ranges that overlap are joined by commas.")
        List<Range> ranges)
        implements PureStep {

    public record Range(
            @Setting(value = "lower_bound", byDefault = "-Infinity")
            double from,

            @Setting(value = "upper_bound", byDefault = "Infinity", help = "Not itself in the range.")
            double to,

            @Setting("value") String name) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int index = input.indexOf(source);
        ValueConverter converter = environment.conversions().converter(input.field(index), ValueType.NUMBER);
        Schema output = input.append(Field.of(target, ValueType.STRING).withSize(255, -1));
        return Binding.mapping(output, (batch, rejects) -> {
            Column numbers = converter.convert(batch.column(index), rejects, "NumberRange001");
            ColumnBuilder names = new ColumnBuilder(ValueType.STRING, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                String name = nameOf(numbers.isNull(row) ? Double.NaN : numbers.getDouble(row));
                names.appendString(name.isEmpty() ? null : name);
            }
            return batch.append(output, names.build());
        });
    }

    private String nameOf(double number) {
        String names = "";
        for (Range range : ranges) {
            if (number >= range.from && number < range.to && !range.name.isEmpty()) {
                names = names.isEmpty() ? range.name : names + "," + range.name;
            }
        }
        return names.isEmpty() ? otherwise : names;
    }
}
