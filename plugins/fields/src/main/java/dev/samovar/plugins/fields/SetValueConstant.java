package dev.samovar.plugins.fields;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;

@Step(id = "SetValueConstant", summary = "Sets fields to constants.")
public record SetValueConstant(
        @Setting(value = "usevar", inject = "USE_VARIABLE", help = "Expands variables in the values.")
        boolean expands,

        @Setting(value = "fields/field", inject = "FIELDS") List<Rule> rules)
        implements PureStep {

    public record Rule(
            @Setting(value = "name", inject = "FIELD_NAME") String name,

            @Setting(value = "value", inject = "REPLACE_VALUE")
            String value,

            @Setting(value = "mask", inject = "REPLACE_MASK")
            String mask,

            @Setting(value = "set_empty_string", inject = "EMPTY_STRING")
            boolean emptyString) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        InPlace changes = new InPlace(input);
        for (Rule rule : rules) {
            int index = input.indexOf(rule.name);
            String text = expands ? environment.variables().expand(rule.value) : rule.value;
            Replacement replacement =
                    new Replacement(input.field(index), text, rule.mask, rule.emptyString, environment.conversions());
            changes.add(index, (columns, rejects) -> replacement.apply(columns[index], row -> true, rejects, "SVC001"));
        }
        return changes.binding();
    }
}
