package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.FieldName;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "FieldsChangeSequence", summary = "Numbers the rows, and starts again whenever the chosen fields change.")
public record FieldsChangeSequence(
        @Setting("resultfieldName") String name,

        @Setting(value = "start", byDefault = "1", expand = Expand.VARIABLES)
        long start,

        @Setting(value = "increment", byDefault = "1", expand = Expand.VARIABLES)
        long increment,

        @Setting(value = "fields/field", help = "With none, all fields.")
        List<FieldName> keys)
        implements BatchStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Split split() {
        return Split.byConsecutiveKey(keys.stream().map(FieldName::name).toList());
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (name.isEmpty()) {
            return new Binding(input, (batch, outputs) -> outputs.emit(batch));
        }
        Schema output = input.append(Field.of(name, ValueType.INTEGER).withSize(10, 0));
        Numbering numbering = new Numbering(this, input, environment.conversions());
        return new Binding(output, (batch, outputs) -> outputs.emit(batch.append(output, numbering.number(batch))));
    }

    private static final class Numbering {
        private final FieldsChangeSequence settings;
        private final int[] keys;
        private final ValueComparator[] comparators;
        private @Nullable Batch previous;
        private int previousRow;
        private long number;

        Numbering(FieldsChangeSequence settings, Schema input, Conversions conversions) {
            this.settings = settings;
            keys = FieldName.indexesOrAll(settings.keys, input);
            comparators = new ValueComparator[keys.length];
            Arrays.setAll(comparators, i -> conversions.comparator(input.field(keys[i]), input.field(keys[i])));
        }

        Column number(Batch batch) {
            long[] numbers = new long[batch.size()];
            for (int row = 0; row < numbers.length; row++) {
                number =
                        previous != null && isLike(previous, batch, row) ? number + settings.increment : settings.start;
                numbers[row] = number;
                previous = batch;
                previousRow = row;
            }
            return Column.ofLongs(ValueType.INTEGER, numbers, null, numbers.length);
        }

        private boolean isLike(Batch before, Batch batch, int row) {
            for (int i = 0; i < keys.length; i++) {
                if (comparators[i].compare(before.column(keys[i]), previousRow, batch.column(keys[i]), row) != 0) {
                    return false;
                }
            }
            return true;
        }
    }
}
