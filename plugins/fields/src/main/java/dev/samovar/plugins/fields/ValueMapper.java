package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;
import java.util.function.Function;

@Step(id = "ValueMapper", summary = "Translates a field's values by a table.")
public record ValueMapper(
        @Setting(value = "field_to_use", inject = "FIELDNAME")
        String source,

        @Setting(
                value = "target_field",
                inject = "TARGET_FIELDNAME",
                help = "Without one, the field itself is changed.")
        String target,

        @Setting(
                value = "non_match_default",
                inject = "NON_MATCH_DEFAULT",
                help = "For values that are not null and not in the table.")
        String otherwise,

        @Setting(value = "fields/field", inject = "VALUES") List<Entry> entries)
        implements PureStep {

    public record Entry(
            @Setting(value = "source_value", inject = "SOURCE", help = "An empty one stands for null.")
            String from,

            @Setting(value = "target_value", inject = "TARGET")
            String to) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int index = input.indexOf(source);
        Field field = input.field(index);
        ValueFormatter formatter = environment.conversions().plainFormatter(field);
        TextIndex table = new TextIndex(entries.stream().map(Entry::from).toList());
        ColumnBuilder texts = new ColumnBuilder(ValueType.STRING, entries.size() + 1);
        int length = -1;
        for (int i = 0; i <= entries.size(); i++) {
            String text = i < entries.size() ? entries.get(i).to : otherwise;
            texts.appendAsUtf8(text.isEmpty() ? null : text);
            length = text.isEmpty() ? length : Math.max(length, text.length());
        }
        Column results = texts.build();
        Function<Column, int[]> lookup = column -> lookUp(table, formatter.formatAll(column));
        if (target.isEmpty()) {
            return inPlace(input, index, lookup, results, environment.conversions());
        }
        Schema output = input.append(Field.of(target, ValueType.STRING).withSize(length, -1));
        return new Binding(
                output,
                (batch, outputs) -> outputs.emit(
                        batch.append(output, results.select(lookup.apply(batch.column(index)), batch.size()))));
    }

    /** For each row, its line in the table, or the line after the last for the default, or -1. */
    private int[] lookUp(TextIndex table, Column texts) {
        int[] lines = new int[texts.size()];
        for (int row = 0; row < lines.length; row++) {
            int line = table.find(texts, row);
            lines[row] = line < 0 && !otherwise.isEmpty() && !texts.isNullOrEmpty(row) ? entries.size() : line;
        }
        return lines;
    }

    private Binding inPlace(
            Schema input, int index, Function<Column, int[]> lookup, Column results, Conversions conversions) {
        Field field = input.field(index);
        ValueParser parser = conversions.parser(field.withFormat(TextFormat.DEFAULT));
        InPlace changes = new InPlace(input);
        changes.add(index, (columns, rejects) -> {
            Column column = columns[index];
            int[] lines = lookup.apply(column);
            return rejects.compute(field.type(), lines.length, "ValueMapper001", field.name(), (row, into) -> {
                if (lines[row] < 0) {
                    into.appendFrom(column, row);
                } else {
                    parser.parse(results, lines[row], into);
                }
            });
        });
        return changes.binding();
    }
}
