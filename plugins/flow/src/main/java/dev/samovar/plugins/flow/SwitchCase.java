package dev.samovar.plugins.flow;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(id = "SwitchCase", summary = "Sends each row to the steps that are chosen for the value of a field.")
public record SwitchCase(
        @Setting(value = "fieldname", inject = "FIELD_NAME") String source,

        @Setting(
                value = "use_contains",
                inject = "CONTAINS",
                help = "Takes the first case whose value occurs in the text.")
        boolean contains,

        @Setting(value = "case_value_type", inject = "VALUE_TYPE")
        ValueType type,

        @Setting(value = "case_value_format", inject = "VALUE_FORMAT")
        String mask,

        @Setting(value = "case_value_decimal", inject = "VALUE_DECIMAL")
        String decimal,

        @Setting(value = "case_value_group", inject = "VALUE_GROUP")
        String grouping,

        @Setting(
                value = "default_target_step",
                inject = "DEFAULT_TARGET_STEP_NAME",
                help = "Without one, a row that fits no case is dropped.")
        String otherwise,

        @Setting("cases/case") List<Case> cases)
        implements PureStep {
    private static final Object NULL_KEY = new Object();

    public record Case(
            @Setting(value = "value", inject = "SWITCH_CASE_TARGET.CASE_VALUE", help = "An empty one stands for null.")
            String value,

            @Setting(value = "target_step", inject = "SWITCH_CASE_TARGET.CASE_TARGET_STEP_NAME")
            String target) {}

    @Override
    public List<String> targetSteps() {
        return Stream.concat(cases.stream().map(Case::target), Stream.of(otherwise))
                .distinct()
                .toList();
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Conversions conversions = environment.conversions();
        int index = input.indexOf(source);
        Field compared = Field.of(source, type == ValueType.NONE || contains ? ValueType.STRING : type)
                .withFormat(TextFormat.DEFAULT.withMask(mask).withSymbols(decimal, grouping, ""));
        ValueConverter converter = conversions.converter(input.field(index), compared);
        ValueParser parser = conversions.parser(compared).withNullRules("", "");

        Map<Object, List<String>> routes = new LinkedHashMap<>();
        for (Case choice : cases) {
            if (choice.target.isEmpty()) {
                throw SamovarException.invalid("target_step", "is empty for the value '" + choice.value + "'");
            }
            Object value = choice.value.isEmpty() ? null : parser.parse(choice.value);
            routes.computeIfAbsent(key(value, conversions), unused -> new ArrayList<>())
                    .add(choice.target);
        }
        List<String> fallback = environment.outputSteps().stream()
                .filter(otherwise::equalsIgnoreCase)
                .toList();
        return new Binding(input, (batch, outputs) -> {
            Column values = converter.convert(batch.column(index));
            Map<String, boolean[]> rows = new LinkedHashMap<>();
            for (int row = 0; row < batch.size(); row++) {
                for (String target : routeOf(key(values.get(row), conversions), routes, fallback)) {
                    rows.computeIfAbsent(target, unused -> new boolean[batch.size()])[row] = true;
                }
            }
            outputs.route(batch, rows);
        });
    }

    private List<String> routeOf(Object key, Map<Object, List<String>> routes, List<String> fallback) {
        if (contains && key instanceof String text) {
            for (Map.Entry<Object, List<String>> route : routes.entrySet()) {
                if (route.getKey() instanceof String part && text.contains(part)) {
                    return route.getValue();
                }
            }
        }
        return routes.getOrDefault(key, fallback);
    }

    private static Object key(@Nullable Object value, Conversions conversions) {
        if (value == null || conversions.isNull(value)) {
            return NULL_KEY;
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
