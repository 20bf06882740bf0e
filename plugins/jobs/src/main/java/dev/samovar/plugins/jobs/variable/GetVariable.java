package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "GetVariable", summary = "Adds fields with the values of variables, or makes one row of them.")
public record GetVariable(
        @Setting(value = "fields/field", inject = "FIELDS") List<Wanted> wanted) implements TaskStep {

    public record Wanted(
            @Setting(value = "name", inject = "FIELDNAME") String name,

            @Setting(
                    value = "variable",
                    expand = Expand.VARIABLES,
                    inject = "VARIABLE",
                    help = "Any text with variables in it.")
            String text,

            @Setting(value = "type", inject = "FIELDTYPE") ValueType type,

            @Setting(value = "format", inject = "FIELDFORMAT")
            String mask,

            @Setting(value = "currency", inject = "CURRENCY")
            String currency,

            @Setting(value = "decimal", inject = "DECIMAL") String decimal,
            @Setting(value = "group", inject = "GROUP") String grouping,

            @Setting(value = "length", byDefault = "-1", inject = "FIELDLENGTH")
            int length,

            @Setting(value = "precision", byDefault = "-1", inject = "FIELDPRECISION")
            int precision,

            @Setting(value = "trim_type", inject = "TRIMTYPE")
            Trim trim) {

        Field field(int defaultLength) {
            return Field.of(name, type == ValueType.NONE ? ValueType.STRING : type)
                    .withSize(
                            length < 0 ? defaultLength : length,
                            type == ValueType.INTEGER ? Math.max(0, precision) : precision)
                    .withFormat(TextFormat.DEFAULT
                            .withMask(mask)
                            .withSymbols(decimal, grouping, currency)
                            .withTrim(trim));
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return AddedFields.layout(inputs, environment, fields());
    }

    @Override
    public Task open(StepContext context) {
        List<Field> fields = fields();
        return running -> AddedFields.run(running, fields, () -> values(fields, running.conversions()));
    }

    /** As in Kettle, a field without a length gets that of the longest value. */
    private List<Field> fields() {
        int longest = -1;
        for (Wanted one : wanted) {
            longest = one.text().isEmpty()
                    ? longest
                    : Math.max(longest, one.text().length());
        }
        List<Field> fields = new ArrayList<>();
        for (Wanted one : wanted) {
            fields.add(one.field(longest));
        }
        return fields;
    }

    private List<@Nullable Object> values(List<Field> fields, Conversions conversions) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            String text = wanted.get(i).text();
            values.add(field.type().isText() ? field.format().trim().apply(text) : parse(text, field, conversions));
        }
        return values;
    }

    private static @Nullable Object parse(String text, Field field, Conversions conversions) {
        try {
            return conversions
                    .converter(field.withType(ValueType.STRING).withFormat(field.format()), field)
                    .convertValue(text);
        } catch (SamovarException e) {
            throw Variables.firstReference(text)
                    .map(name -> new SamovarException(
                            ErrorCode.UNDEFINED_VARIABLE,
                            "The variable " + name + " for the field '" + field.name() + "' is not defined",
                            e))
                    .orElse(e);
        }
    }
}
