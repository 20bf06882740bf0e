package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Binding;
import java.util.ArrayList;
import java.util.List;

/** The table of a step that edits text fields, each either in place or into a new field. */
final class FieldEdits {
    /** Makes a line's result from its field's texts, and the columns as the lines before have left them. */
    @FunctionalInterface
    interface Work {
        Column apply(Column texts, Column[] current, Rejects rejects);
    }

    private record Line(int source, int target, ValueFormatter reader, Work work) {}

    private final Schema input;
    private final Conversions conversions;
    private final boolean cumulative;
    private final List<Line> lines = new ArrayList<>();
    private Schema output;

    /** @param cumulative whether a line reads what the lines before have made of its field, or the input */
    FieldEdits(Schema input, Conversions conversions, boolean cumulative) {
        this.input = input;
        this.conversions = conversions;
        this.cumulative = cumulative;
        output = input;
    }

    /** The position of a field that must hold text. */
    static int textField(Schema schema, String name, String setting) {
        int index = schema.indexOf(name);
        if (!schema.field(index).type().isText()) {
            throw SamovarException.invalid(
                    setting,
                    "names '" + name + "', which is of type "
                            + schema.field(index).type().label() + " and must be a String");
        }
        return index;
    }

    /** @param length the length of a new field; {@code atLeast} is what one that is edited in place grows to */
    void add(String source, String target, int length, int atLeast, Work work) {
        int index = textField(input, source, "in_stream_name");
        Field field = output.field(index);
        lines.add(new Line(index, target.isEmpty() ? index : output.size(), conversions.formatter(field), work));
        output = target.isEmpty()
                ? output.replace(index, field.withSize(Math.max(field.length(), atLeast), field.precision()))
                : output.append(Field.of(target, ValueType.STRING).withSize(length, -1));
    }

    Binding binding() {
        return Binding.mapping(output, (batch, rejects) -> {
            Column[] columns = batch.columns().toArray(new Column[output.size()]);
            for (Line line : lines) {
                Column texts = line.reader.formatAll(cumulative ? columns[line.source] : batch.column(line.source));
                columns[line.target] = line.work.apply(texts, columns, rejects).withSourceText(null);
            }
            return Batch.of(output, batch.size(), columns);
        });
    }
}
