package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

@Step(id = "Normaliser", summary = "Turns several fields of a row into several rows.")
public record Normaliser(
        @Setting(value = "typefield", help = "The new field that tells the rows apart.")
        String typeField,

        @Setting(value = "fields/field", inject = "FIELDS") List<Line> lines)
        implements BatchStep {

    public record Line(
            @Setting(value = "name", inject = "NAME") String field,

            @Setting(
                    value = "value",
                    inject = "VALUE",
                    help = "The type field's value in the row that gets this field.")
            String type,

            @Setting(value = "norm", inject = "NORMALISED", help = "The new field that gets the value.")
            String target) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        List<String> types = lines.stream().map(Line::type).distinct().toList();
        List<String> targets = lines.stream().map(Line::target).distinct().toList();
        int[] kept = Steps.without(
                input, input.indexesOf(lines.stream().map(Line::field).toList()));
        List<Field> added = new ArrayList<>();
        added.add(Field.of(typeField, ValueType.STRING)
                .withSize(types.stream().mapToInt(String::length).max().orElse(0), -1));
        // For each target and type, how to get the values.
        List<Map<String, Function<Batch, Column>>> readers = new ArrayList<>();
        for (Line line : lines) {
            int target = targets.indexOf(line.target());
            int index = input.indexOf(line.field());
            if (target == readers.size()) {
                readers.add(new HashMap<>());
                added.add(input.field(index).withName(line.target()).withOrigin(""));
            }
            if (readers.get(target)
                            .put(line.type(), reader(input, index, added.get(target + 1), environment.conversions()))
                    != null) {
                throw SamovarException.invalid(
                        "fields", "gives '" + line.target() + "' two values in the rows of type '" + line.type() + "'");
            }
        }
        Schema keptLayout = input.project(kept);
        Schema output = keptLayout.append(added);
        Column typeNames = Column.of(ValueType.STRING, types.toArray());
        int rowsAtOnce = Math.max(1, Batch.TARGET_ROWS / Math.max(1, types.size()));
        return new Binding(output, (batch, outputs) -> {
            List<Column[]> choices = new ArrayList<>();
            for (int target = 0; target < targets.size(); target++) {
                ValueType type = added.get(target + 1).type();
                Column[] byType = new Column[types.size()];
                for (int i = 0; i < byType.length; i++) {
                    Function<Batch, Column> reader = readers.get(target).get(types.get(i));
                    byType[i] = reader == null ? Column.repeat(type, null, batch.size()) : reader.apply(batch);
                }
                choices.add(byType);
            }
            for (int from = 0; from < batch.size(); from += rowsAtOnce) {
                int count = Math.min(rowsAtOnce, batch.size() - from) * types.size();
                int[] rows = new int[count];
                int[] sources = new int[count];
                for (int row = from, i = 0; i < count; row++) {
                    for (int type = 0; type < types.size(); type++, i++) {
                        rows[i] = row;
                        sources[i] = type;
                    }
                }
                List<Column> columns = new ArrayList<>(
                        batch.project(keptLayout, kept).select(rows, count).columns());
                columns.add(typeNames.select(sources, count));
                for (Column[] byType : choices) {
                    columns.add(Column.gather(output.field(columns.size()).type(), byType, sources, rows, count));
                }
                outputs.emit(Batch.of(output, count, columns));
            }
        });
    }

    private static Function<Batch, Column> reader(Schema input, int index, Field target, Conversions conversions) {
        Field field = input.field(index);
        if (field.type() == target.type()) {
            return batch -> batch.column(index);
        }
        // A cast would round the values of one field to fit those of another.
        if (target.type() == ValueType.INTEGER && field.type().isNumeric()) {
            throw SamovarException.invalid(
                    "fields",
                    "puts the " + field.type().label() + " '" + field.name() + "' into '" + target.name()
                            + "', which is an Integer like its first field");
        }
        ValueConverter converter = conversions.converter(field, target);
        return batch -> converter.convert(batch.column(index));
    }
}
