package dev.samovar.plugins.fields;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;

@Step(id = "SetValueField", summary = "Sets fields to the values of other fields of the same type.")
public record SetValueField(
        @Setting(value = "fields/field", inject = "FIELDS") List<Rule> rules) implements PureStep {

    public record Rule(
            @Setting(value = "name", expand = Expand.VARIABLES, inject = "FIELD_NAME")
            String name,

            @Setting(value = "replaceby", expand = Expand.VARIABLES, inject = "REPLACE_BY_FIELD_VALUE")
            String source) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        InPlace changes = new InPlace(input);
        for (Rule rule : rules) {
            int target = input.indexOf(rule.name);
            int source = input.indexOf(rule.source);
            if (input.field(target).type() != input.field(source).type()) {
                throw SamovarException.invalid(
                        "replaceby",
                        "would set " + input.field(target) + " to " + input.field(source)
                                + ", and the types must be the same");
            }
            changes.add(target, (columns, rejects) -> columns[source].withSourceText(null));
        }
        return changes.binding();
    }
}
