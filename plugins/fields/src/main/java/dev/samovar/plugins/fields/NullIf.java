package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.Arrays;
import java.util.List;

@Step(id = "NullIf", summary = "Puts null in place of a given value.")
public record NullIf(
        @Setting(value = "fields/field", inject = "FIELDS") List<Rule> rules) implements PureStep {

    public record Rule(
            @Setting(value = "name", inject = "FIELDNAME") String name,
            @Setting(value = "value", inject = "FIELDVALUE") String value) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Conversions conversions = environment.conversions();
        InPlace changes = new InPlace(input);
        for (Rule rule : rules) {
            int index = input.indexOf(rule.name);
            Field field = input.field(index);
            ValueParser parser = conversions.parser(
                    field.withFormat(TextFormat.DEFAULT.withMask(field.format().mask())));
            Column unwanted = Column.repeat(field.type(), parser.parse(rule.value.isEmpty() ? null : rule.value), 1);
            ValueComparator comparator = conversions.comparator(field, field);
            changes.add(index, (columns, rejects) -> {
                int[] rows = new int[columns[index].size()];
                Arrays.setAll(rows, row -> comparator.compare(columns[index], row, unwanted, 0) == 0 ? -1 : row);
                return columns[index].select(rows, rows.length);
            });
        }
        return changes.binding();
    }
}
