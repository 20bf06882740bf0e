package dev.samovar.plugins.sets;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Small things that most steps of the family need. */
public final class Steps {
    /** The traits of a step whose output is in the order that its layout says. */
    public static final Set<Trait> ORDERLY = Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);

    private Steps() {}

    /**
     * A task that does its work only if the main input has rows. Kettle looks fields up on the first row, so a stale name
     * on a branch that gets none does no harm. The engine then declares the step's layout itself.
     */
    public static Task task(Consumer<Schema> work) {
        return context -> {
            Input input = context.input();
            if (input.hasMore()) {
                work.accept(input.schema().orElseThrow());
            }
        };
    }

    /** The numbers from 0 up to, but without, {@code count}. */
    public static int[] upTo(int count) {
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = i;
        }
        return numbers;
    }

    /** The positions of all fields but these. */
    public static int[] without(Schema schema, int... dropped) {
        return IntStream.range(0, schema.size())
                .filter(field -> Arrays.stream(dropped).noneMatch(other -> other == field))
                .toArray();
    }

    /** An Integer field as Kettle makes it for a count. */
    public static Field counter(String name) {
        return Field.of(name, ValueType.INTEGER).withSize(10, 0);
    }

    public static Column integers(int[] values) {
        long[] longs = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            longs[row] = values[row];
        }
        return Column.ofLongs(ValueType.INTEGER, longs, null, longs.length);
    }

    /** The columns of two batches of one size, side by side. */
    public static Batch beside(Schema schema, Batch left, Batch right) {
        return left.append(schema, right.columns().toArray(new Column[0]));
    }

    /** The batch without the texts that these fields were lazily converted from. Kettle converts the keys that it works on. */
    public static Batch converted(Batch batch, int[] fields) {
        Batch result = batch;
        for (int field : fields) {
            if (batch.column(field).sourceText() != null) {
                result = result.replace(
                        batch.schema(), field, batch.column(field).withSourceText(null));
            }
        }
        return result;
    }
}
