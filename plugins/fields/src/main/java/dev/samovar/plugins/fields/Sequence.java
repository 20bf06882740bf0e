package dev.samovar.plugins.fields;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

@Step(id = "Sequence", summary = "Numbers the rows from a counter or a database's sequence.")
public record Sequence(
        @Setting("valuename") String name,
        @Setting("use_database") boolean usesDatabase,
        @Setting("connection") String connection,
        @Setting("schema") String schema,
        @Setting("seqname") String sequence,

        @Setting(value = "use_counter", help = "As in Kettle, this wins if both are on.")
        boolean usesCounter,

        @Setting(
                value = "counter_name",
                expand = Expand.VARIABLES,
                help = "Steps with the same counter name, or else field name, share their numbers.")
        String counterName,

        @Setting(value = "start_at", byDefault = "1", expand = Expand.VARIABLES)
        long start,

        @Setting(value = "increment_by", byDefault = "1", expand = Expand.VARIABLES)
        long increment,

        @Setting(
                value = "max_value",
                byDefault = "999999999",
                expand = Expand.VARIABLES,
                help = "Past this, the counter starts again.")
        long maximum)
        implements TaskStep {

    public Sequence {
        if (!usesCounter && !usesDatabase) {
            throw SamovarException.invalid(
                    "use_counter", "is off, and so is <use_database>: the numbers must come from one of them");
        }
    }

    private record Range(long start, long increment, long maximum) {
        long after(long value) {
            long next = value + increment;
            boolean wraps = increment > 0
                    ? maximum > start && (next > maximum || next < value)
                    : maximum < start && (next < maximum || next > value);
            return wraps ? start : next;
        }
    }

    private static final class SharedCounter {
        private final Range range;
        private long next;

        SharedCounter(Range range) {
            this.range = range;
            next = range.start();
        }

        synchronized Column take(int count) {
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = next;
                next = range.after(next);
            }
            return Column.ofLongs(ValueType.INTEGER, values, null, count);
        }
    }

    @Override
    public Set<Trait> traits() {
        return usesCounter ? Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER) : Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public void check(Environment environment) {
        if (!usesCounter) {
            ConnectionSettings.check(connection, environment);
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private Schema output(Schema input) {
        return input.append(Field.of(name, ValueType.INTEGER));
    }

    @Override
    public Task open(StepContext context) {
        IntFunction<Column> numbers = usesCounter ? counter(context)::take : databaseSequence(context);
        return unused -> context.input().schema().map(this::output).ifPresent(output -> {
            for (Batch batch : context.input()) {
                context.outputs().emit(batch.append(output, numbers.apply(batch.size())));
            }
        });
    }

    private IntFunction<Column> databaseSequence(StepContext context) {
        String owner = context.variables().expandDefined(schema);
        String source = context.variables().expandDefined(sequence);
        Database database = Database.open(context, connection);
        return count -> Column.ofLongs(ValueType.INTEGER, database.nextValues(owner, source, count), null, count);
    }

    private SharedCounter counter(StepEnvironment environment) {
        Range range = new Range(start, increment, maximum);
        String key = counterName.isEmpty() ? name : counterName;
        SharedCounter counter =
                environment.shared(Lifetime.EXECUTION, key, SharedCounter.class, () -> new SharedCounter(range));
        if (counter.range.start() != start
                || counter.range.increment() != increment
                || counter.range.maximum() != maximum) {
            throw SamovarException.invalid(
                    "counter_name",
                    "must be set apart: another step uses the counter '" + key
                            + "' with a different start, increment or maximum");
        }
        return counter;
    }
}
