package dev.samovar.library.kettle;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One line of a step that computes fields from expressions. Java expressions and formulas are saved alike. */
public record Calculation(
        @Setting(value = "field_name", inject = "NEW_FIELDNAME")
        String name,

        @Setting(value = "formula_string", inject = "JAVA_EXPRESSION")
        String expression,

        @Setting(value = "value_type", inject = "VALUE_TYPE")
        ValueType type,

        @Setting(value = "value_length", byDefault = "-1", inject = "LENGTH")
        int length,

        @Setting(value = "value_precision", byDefault = "-1", inject = "PRECISION")
        int precision,

        @Setting(
                value = "replace_field",
                inject = "REPLACE_VALUE",
                help = "The field that takes the result, and keeps its type. Without one, a field is added.")
        String replaces) {

    public Calculation {
        if (name.isEmpty() && replaces.isEmpty()) {
            throw SamovarException.invalid("field_name", "is missing for the expression " + expression);
        }
    }

    /** Computes one column. It may read those of earlier lines; those of later ones hold nulls. */
    @FunctionalInterface
    public interface ColumnFunction {
        Column apply(Column[] columns, int size, Rejects rejects);
    }

    /** Prepares one line, given the step's whole output layout and the field that takes the result. */
    @FunctionalInterface
    public interface Compiler {
        ColumnFunction compile(Calculation line, Schema layout, Field target);
    }

    public String label() {
        return name.isEmpty() ? replaces : name;
    }

    public static Binding bind(List<Calculation> lines, Schema input, Compiler compiler) {
        Schema layout = input;
        int[] targets = new int[lines.size()];
        for (int i = 0; i < targets.length; i++) {
            Calculation line = lines.get(i);
            if (line.replaces.isEmpty()) {
                targets[i] = layout.size();
                layout = layout.append(Field.of(line.name, line.type).withSize(line.length, line.precision));
            } else {
                targets[i] = layout.indexOf(line.replaces);
                layout = layout.replace(targets[i], layout.field(targets[i]).withSize(line.length, line.precision));
            }
        }
        Schema output = layout;
        List<ColumnFunction> functions = IntStream.range(0, targets.length)
                .mapToObj(i -> compiler.compile(lines.get(i), output, output.field(targets[i])))
                .toList();
        return Binding.mapping(output, (batch, rejects) -> {
            Column[] columns = new Column[output.size()];
            Arrays.setAll(
                    columns,
                    i -> i < input.size()
                            ? batch.column(i)
                            : Column.repeat(output.field(i).type(), null, batch.size()));
            for (int i = 0; i < targets.length; i++) {
                columns[targets[i]] = functions.get(i).apply(columns, batch.size(), rejects);
            }
            return Batch.of(output, batch.size(), columns);
        });
    }
}
