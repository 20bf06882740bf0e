package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(id = "Constant", summary = "Adds fields that have the same value in every row.")
public record Constant(
        @Setting(value = "fields/field", inject = "FIELDS") List<ConstantSpec> fields) implements PureStep {

    @Override
    public void check(Environment environment) {
        for (ConstantSpec constant : ConstantSpec.named(fields)) {
            value(constant, environment.conversions());
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        List<Field> added = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (ConstantSpec constant : ConstantSpec.named(fields)) {
            // The symbols serve to read the value, and do not travel with the field.
            Field field = constant.spec()
                    .field()
                    .withFormat(TextFormat.DEFAULT.withMask(constant.spec().mask()));
            added.add(field);
            values.add(Column.repeat(field.type(), value(constant, environment.conversions()), 1));
        }
        Schema output = input.append(added);
        Batch row = Batch.of(Schema.of(added), 1, values);
        return new Binding(output, (batch, outputs) -> {
            Batch repeated = row.select(new int[batch.size()], batch.size());
            outputs.emit(batch.append(output, repeated.columns().toArray(new Column[0])));
        });
    }

    /** This step is older than Kettle's common conversion, and reads some types in its own way. */
    private static @Nullable Object value(ConstantSpec constant, Conversions conversions) {
        Field field = constant.spec().field();
        TextFormat format = field.format().withLeniency(conversions.isLenient(), conversions.isLenient());
        String text = constant.value();
        switch (field.type()) {
            case INTEGER, BIG_NUMBER -> {
                format = TextFormat.DEFAULT.withMask("#").withSymbols(".", ",", "");
                text = text.startsWith("+") ? text.substring(1) : text;
            }
            case DATE -> {
                if (format.mask().isEmpty() && text.matches("\\d\\d?/.*")) {
                    format = format.withMask("M/d/yy h:mm a");
                }
            }
            case BOOLEAN ->
                text = text.isEmpty() || text.equalsIgnoreCase("Y") || text.equalsIgnoreCase("true") ? text : "N";
            default -> {}
        }
        Field read = field.withFormat(format);
        return constant.spec()
                .read(
                        text,
                        field.type() == ValueType.INTEGER ? conversions.fileParser(read) : conversions.parser(read));
    }
}
