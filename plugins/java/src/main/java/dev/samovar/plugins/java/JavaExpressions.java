package dev.samovar.plugins.java;

import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.library.kettle.Calculation;
import dev.samovar.library.kettle.FieldValues;
import java.util.List;
import java.util.Set;

@Step(id = "Janino", summary = "Computes fields from Java expressions.")
public record JavaExpressions(
        @Setting(value = "formula", inject = "EXPRESSION_FIELDS")
        List<Calculation> lines,

        @Setting(
                value = "plugin_folder",
                expand = Expand.VARIABLES,
                help = "A folder in plugins/ whose jars the code sees before all others.")
        String pluginFolder)
        implements BatchStep {
    private static final String ERROR_CODE = "UJE001";

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public void check(Environment environment) {
        lines.forEach(line -> CompiledExpression.checkSyntax(labelOf(line), line.expression(), environment));
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        return Calculation.bind(lines, input, (line, layout, target) -> {
            var expression =
                    new CompiledExpression(labelOf(line), line.expression(), layout, pluginFolder, environment);
            Field declared = line.type() == ValueType.NONE ? target : target.withType(line.type());
            ValueConverter toTarget = declared.type() == target.type()
                    ? null
                    : environment.conversions().converter(declared, target);
            return (columns, size, rejects) -> {
                ColumnBuilder values = new ColumnBuilder(declared.type(), size);
                expression.evaluate(
                        columns,
                        size,
                        (row, value) -> values.append(FieldValues.fit(declared, value)),
                        rejects,
                        ERROR_CODE);
                return toTarget == null ? values.build() : toTarget.convert(values.build(), rejects, ERROR_CODE);
            };
        });
    }

    private static String labelOf(Calculation line) {
        return "The expression for '" + line.label() + "'";
    }
}
