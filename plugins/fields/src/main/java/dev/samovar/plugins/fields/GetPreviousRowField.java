package dev.samovar.plugins.fields;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "GetPreviousRowField", summary = "Adds the values that fields had in the row before.")
public record GetPreviousRowField(@Setting("fields/field") List<Copy> copies) implements BatchStep {

    public record Copy(
            @Setting("in_stream_name") String source,

            @Setting(value = "out_stream_name", expand = Expand.VARIABLES)
            String target) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int[] sources = input.indexesOf(copies.stream().map(Copy::source).toList());
        List<Field> added = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            Field field = input.field(sources[i]);
            if (copies.get(i).target.isEmpty()) {
                throw SamovarException.invalid("out_stream_name", "is empty for the field '" + field.name() + "'");
            }
            added.add(Field.of(copies.get(i).target, field.type())
                    .withSize(field.length(), field.precision())
                    .withMask(field.format().mask()));
        }
        Schema output = input.append(added);
        @Nullable Object[] last = new Object[sources.length];
        return new Binding(output, (batch, outputs) -> {
            Column[] shifted = new Column[sources.length];
            for (int i = 0; i < shifted.length; i++) {
                Column column = batch.column(sources[i]);
                ColumnBuilder values = new ColumnBuilder(column.type(), batch.size());
                values.append(last[i]);
                for (int row = 1; row < batch.size(); row++) {
                    values.appendFrom(column, row - 1);
                }
                shifted[i] = values.build();
                last[i] = column.get(batch.size() - 1);
            }
            outputs.emit(batch.append(output, shifted));
        });
    }
}
