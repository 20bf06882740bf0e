package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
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
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "RowGenerator", summary = "Generates a number of equal rows, or one row at intervals until it is stopped.")
public record RowGenerator(
        @Setting("fields/field") List<ConstantSpec> fields,

        @Setting(value = "limit", byDefault = "-1", expand = Expand.VARIABLES, help = "The number of rows.")
        long limit,

        @Setting("never_ending") boolean neverEnding,

        @Setting(value = "interval_in_ms", expand = Expand.VARIABLES)
        String interval,

        @Setting(value = "row_time_field", help = "In an endless stream, the field for the time of each row.")
        String timeField,

        @Setting(value = "last_time_field", help = "In an endless stream, the field for the time of the row before.")
        String previousTimeField)
        implements TaskStep {

    public RowGenerator {
        if (limit < 0 && !neverEnding) {
            throw SamovarException.invalid("limit", "must be a number of rows, and not negative");
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(firstRow(environment.conversions()).schema());
    }

    @Override
    public Task open(StepContext context) {
        Batch row = firstRow(context.conversions());
        if (neverEnding) {
            Duration pause = pause();
            return running -> tick(row, pause, running);
        }
        return running -> repeat(row, running);
    }

    private Duration pause() {
        try {
            return Duration.ofMillis(interval.isBlank() ? 0 : Math.max(0, Long.parseLong(interval.strip())));
        } catch (NumberFormatException e) {
            throw SamovarException.invalid("interval_in_ms", "is '" + interval + "', and must be a whole number");
        }
    }

    private Batch firstRow(Conversions conversions) {
        List<Field> layout = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (String name : List.of(timeField, previousTimeField)) {
            if (neverEnding && !name.isEmpty()) {
                layout.add(Field.of(name, ValueType.DATE));
                values.add(null);
            }
        }
        for (ConstantSpec constant : ConstantSpec.named(fields)) {
            Field field = constant.spec().field();
            layout.add(field);
            values.add(constant.spec().read(constant.value(), conversions.parser(field)));
        }
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < layout.size(); i++) {
            columns.add(Column.repeat(layout.get(i).type(), values.get(i), 1));
        }
        return Batch.of(Schema.EMPTY.append(layout), 1, columns);
    }

    private void repeat(Batch row, StepContext context) {
        awaitTrigger(context);
        int size = (int) Math.min(limit, Batch.TARGET_ROWS);
        Batch full = row.select(new int[size], size);
        for (long done = 0; done < limit; done += size) {
            context.outputs().emit(full.slice(0, (int) Math.min(size, limit - done)));
            context.progress(Math.min(limit, done + size), limit);
        }
    }

    private void tick(Batch row, Duration pause, StepContext context) {
        awaitTrigger(context);
        @Nullable Object[] values = row.row(0).values();
        Date previous = null;
        while (true) {
            Date now = Date.from(Instant.now());
            int next = 0;
            if (!timeField.isEmpty()) {
                values[next++] = now;
            }
            if (!previousTimeField.isEmpty()) {
                values[next] = previous;
            }
            context.outputs().emit(Batch.ofRow(row.schema(), values));
            previous = now;
            context.sleep(pause);
        }
    }

    /** A hop into the step holds it back until the first row or the end arrives. */
    private static void awaitTrigger(StepContext context) {
        context.input().hasMore();
    }
}
