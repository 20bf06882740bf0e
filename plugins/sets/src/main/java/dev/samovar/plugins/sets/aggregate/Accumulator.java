package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.ValueType;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** The state of one aggregate function for many groups, which are numbered from 0. Not thread-safe. */
public interface Accumulator {
    /** Takes each value into the group at its position, which is below {@code groupCount}, or -1 to pass it over. */
    void add(Column values, int[] groups, int groupCount);

    /** Hands over the results of this many groups, and starts again empty. They must all be read before the next add. */
    Results finish(int groupCount);

    /** The heap that it takes and does not claim from the budget itself. */
    long memorySize();

    /** The results of the groups, to be read once and in order. */
    @FunctionalInterface
    interface Results {
        Column read(int from, int to);

        /** Results that lie in an array, where a Number is its bits. A group whose entry in {@code present} is 0 gives null. */
        static Results of(ValueType type, long[] values, long[] present) {
            return (from, to) -> {
                boolean[] nulls = new boolean[to - from];
                double[] doubles = new double[type == ValueType.NUMBER ? nulls.length : 0];
                for (int i = 0; i < nulls.length; i++) {
                    nulls[i] = present[from + i] == 0;
                }
                for (int i = 0; i < doubles.length; i++) {
                    doubles[i] = Double.longBitsToDouble(values[from + i]);
                }
                return type == ValueType.NUMBER
                        ? Column.ofDoubles(doubles, nulls, nulls.length)
                        : Column.ofLongs(type, Arrays.copyOfRange(values, from, to), nulls, nulls.length);
            };
        }

        /** Results that are appended one at a time. */
        static Results of(ValueType type, ObjIntConsumer<ColumnBuilder> append) {
            return (from, to) -> {
                ColumnBuilder column = new ColumnBuilder(type, to - from);
                for (int group = from; group < to; group++) {
                    append.accept(column, group);
                }
                return column.build();
            };
        }
    }

    /** The array, or a longer copy with room for this many groups. */
    static long[] grown(long[] state, int groupCount) {
        return state.length >= groupCount ? state : Arrays.copyOf(state, groupCount + state.length / 2);
    }
}
