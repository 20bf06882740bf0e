package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.util.Arrays;

/** Counts the values that are not null. */
public final class Count implements Accumulator {
    private final Conversions conversions;
    private long[] counts = new long[0];

    public Count(Conversions conversions) {
        this.conversions = conversions;
    }

    /** The count of a field's values, as the older steps give it. */
    public static Aggregate asNumber(Field result, int field, Conversions conversions) {
        ValueConverter converter = conversions.converter(result.withType(ValueType.INTEGER), result);
        return new Aggregate(result, null, batch -> batch.column(field), new Count(conversions), converter::convert);
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        counts = Accumulator.grown(counts, groupCount);
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0 && !conversions.isNull(values, row)) {
                counts[groups[row]]++;
            }
        }
    }

    @Override
    public Results finish(int groupCount) {
        long[] all = Accumulator.grown(counts, groupCount);
        counts = new long[0];
        return (from, to) -> Column.ofLongs(ValueType.INTEGER, Arrays.copyOfRange(all, from, to), null, to - from);
    }

    @Override
    public long memorySize() {
        return 8L * counts.length;
    }
}
