package dev.samovar.plugins.sets.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.Keys;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "MergeRows", summary = "Compares two streams, and flags each row as identical, changed, new or deleted.")
public record MergeRows(
        @Setting(value = "reference", help = "The step that gives the old rows.")
        String referenceStep,

        @Setting(value = "compare", help = "The step that gives the new rows.")
        String compareStep,

        @Setting(value = "keys/key", inject = "KEY_FIELDS") List<String> key,

        @Setting(value = "values/value", inject = "VALUE_FIELDS")
        List<String> values,

        @Setting(value = "flag_field", inject = "FLAG_FIELD")
        String flagField)
        implements TaskStep {
    private static final int IDENTICAL = 0;
    private static final int CHANGED = 1;
    private static final int NEW = 2;
    private static final int DELETED = 3;

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public List<String> infoSteps() {
        return List.of(referenceStep, compareStep);
    }

    @Override
    public void check(Environment environment) {
        SortedInputs.requireTwo("reference", referenceStep, "compare", compareStep);
        if (flagField.isEmpty()) {
            throw SamovarException.invalid("flag_field", "must name the field for the flag");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.of(referenceStep).or(() -> inputs.of(compareStep)).map(input -> {
            input.indexesOf(key);
            input.indexesOf(values);
            return output(input.unsorted());
        });
    }

    private Schema output(Schema input) {
        return input.append(Field.of(flagField, ValueType.STRING));
    }

    @Override
    public void review(Review review) {
        SortedInputs.review(
                List.of(new SortedInputs.Source(referenceStep, key), new SortedInputs.Source(compareStep, key)),
                review);
    }

    @Override
    public Task open(StepContext opened) {
        check(opened);
        return this::merge;
    }

    private void merge(StepContext context) {
        SortedInputs inputs = new SortedInputs(
                context,
                List.of(new SortedInputs.Source(referenceStep, key), new SortedInputs.Source(compareStep, key)));
        Schema layout = inputs.commonLayout();
        Schema output = output(layout);
        KeyEncoder compared =
                KeyEncoder.of(layout, inputs.hasRows(1) ? layout.indexesOf(values) : new int[0], context.conversions());
        int identicalSide =
                context.variables().isOn("KETTLE_COMPATIBILITY_MERGE_ROWS_USE_REFERENCE_STREAM_WHEN_IDENTICAL") ? 0 : 1;
        Column labels = Column.ofUtf8(
                "identicalchangednewdeleted".getBytes(UTF_8), new int[] {0, 9, 16, 19}, new int[] {9, 16, 19, 26}, 4);
        Cursor old = inputs.cursor(0);
        Cursor current = inputs.cursor(1);
        Keys oldValues = new Keys(0);
        Keys currentValues = oldValues;
        while (true) {
            boolean hasOld = old.hasRow();
            boolean hasCurrent = current.hasRow();
            if (!hasOld && !hasCurrent) {
                return;
            }
            oldValues = hasOld && old.row == 0 ? compared.encode(old.batch) : oldValues;
            currentValues = hasCurrent && current.row == 0 ? compared.encode(current.batch) : currentValues;
            int[] sides = new int[Batch.TARGET_ROWS];
            int[] rows = new int[Batch.TARGET_ROWS];
            int[] flags = new int[Batch.TARGET_ROWS];
            int count = 0;
            for (; count < rows.length && old.inBatch() == hasOld && current.inBatch() == hasCurrent; count++) {
                int order = old.compareTo(current);
                if (order != 0) {
                    flags[count] = order < 0 ? DELETED : NEW;
                    sides[count] = order < 0 ? 0 : 1;
                } else {
                    boolean same = oldValues.compare(old.row, currentValues, current.row) == 0;
                    flags[count] = same ? IDENTICAL : CHANGED;
                    sides[count] = same ? identicalSide : 1;
                }
                rows[count] = sides[count] == 0 ? old.row : current.row;
                old.row += order <= 0 ? 1 : 0;
                current.row += order >= 0 ? 1 : 0;
            }
            @Nullable Batch[] batches = {hasOld ? old.batch : null, hasCurrent ? current.batch : null};
            context.outputs()
                    .emit(Batch.gather(layout, batches, sides, rows, count)
                            .append(output, labels.select(flags, count)));
        }
    }
}
