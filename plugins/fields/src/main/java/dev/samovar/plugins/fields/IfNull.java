package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Step(
        id = "IfNull",
        summary = "Puts a value in place of null: in all fields, in chosen ones, or in those of chosen types.")
public record IfNull(
        @Setting(value = "selectFields", inject = "SELECT_FIELDS")
        boolean byField,

        @Setting(value = "selectValuesType", inject = "SELECT_VALUES_TYPE")
        boolean byType,

        @Setting(value = "replaceAllByValue", expand = Expand.VARIABLES, inject = "REPLACE_ALL_BY_VALUE")
        String value,

        @Setting(
                value = "replaceAllMask",
                expand = Expand.VARIABLES,
                inject = "REPLACE_ALL_MASK",
                help = "For dates only.")
        String mask,

        @Setting(value = "setEmptyStringAll", inject = "SET_EMPTY_STRING_ALL")
        boolean emptyString,

        @Setting(value = "fields/field", inject = "FIELDS") List<ForField> fields,

        @Setting(value = "valuetypes/valuetype", inject = "VALUE_TYPES")
        List<ForType> types)
        implements PureStep {

    public record ForField(
            @Setting(value = "name", inject = "FIELD_NAME") String name,

            @Setting(value = "value", expand = Expand.VARIABLES, inject = "REPLACE_VALUE")
            String value,

            @Setting(value = "mask", expand = Expand.VARIABLES, inject = "REPLACE_MASK")
            String mask,

            @Setting(value = "set_empty_string", inject = "SET_EMPTY_STRING")
            boolean emptyString) {}

    public record ForType(
            @Setting(value = "name", inject = "TYPE_NAME") ValueType type,

            @Setting(value = "value", expand = Expand.VARIABLES, inject = "TYPE_REPLACE_VALUE")
            String value,

            @Setting(value = "mask", expand = Expand.VARIABLES, inject = "TYPE_REPLACE_MASK")
            String mask,

            @Setting(value = "set_type_empty_string", inject = "SET_TYPE_EMPTY_STRING")
            boolean emptyString) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Conversions conversions = environment.conversions();
        InPlace changes = new InPlace(input);
        for (Map.Entry<Integer, ForField> entry : rules(input)) {
            int index = entry.getKey();
            ForField rule = entry.getValue();
            Replacement replacement =
                    new Replacement(input.field(index), rule.value, rule.mask, rule.emptyString, conversions);
            changes.add(index, (columns, rejects) -> {
                Column column = columns[index];
                return replacement.apply(column, row -> conversions.isNull(column, row), rejects, "IFNULL001");
            });
        }
        return changes.binding();
    }

    private List<Map.Entry<Integer, ForField>> rules(Schema input) {
        List<Map.Entry<Integer, ForField>> rules = new ArrayList<>();
        if (byField ? fields.isEmpty() : byType && types.isEmpty()) {
            throw SamovarException.invalid(
                    byField ? "selectFields" : "selectValuesType", "is on, and its list is empty");
        }
        if (byField) {
            fields.forEach(rule -> rules.add(Map.entry(input.indexOf(rule.name), rule)));
            return rules;
        }
        for (int i = 0; i < input.size(); i++) {
            ValueType type = input.field(i).type();
            ForField rule = byType
                    ? null
                    : new ForField("", value, type.isTemporal() ? mask : "", emptyString && !type.isTemporal());
            for (ForType candidate : types) {
                if (byType && candidate.type == type) {
                    rule = new ForField("", candidate.value, candidate.mask, candidate.emptyString);
                }
            }
            if (rule != null) {
                rules.add(Map.entry(i, rule));
            }
        }
        return rules;
    }
}
