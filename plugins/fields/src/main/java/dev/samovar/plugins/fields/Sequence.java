package dev.samovar.plugins.fields;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.Set;

@Step(id = "Sequence", summary = "Numbers the rows from a counter.")
@NoEffect(
        value = {"connection", "schema", "seqname"},
        because = "a counter uses no database")
public record Sequence(
        @Setting("valuename") String name,
        @Setting("use_database") boolean usesDatabase,
        @Setting("use_counter") boolean usesCounter,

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
        implements BatchStep {

    public Sequence {
        if (usesDatabase) {
            throw SamovarException.unsupported(
                    "use_database", "use a counter, or read the sequence with a Database join step");
        }
        if (!usesCounter) {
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
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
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
        Schema output = input.append(Field.of(name, ValueType.INTEGER));
        return new Binding(output, (batch, outputs) -> outputs.emit(batch.append(output, counter.take(batch.size()))));
    }
}
