package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.key.KeyEncoder;
import java.util.Arrays;

/** A {@link Pick} among values that fit a long. */
final class PickedNumber implements Accumulator {
    private final Pick pick;
    private final ValueType type;
    /** Numbers are kept as {@linkplain KeyEncoder#words longs that order alike}. */
    private long[] words = new long[0];
    /** For each group, 1 if it holds a value, -1 if it holds a null, and 0 if it has had no row. */
    private long[] states = new long[0];

    PickedNumber(Pick pick, ValueType type) {
        this.pick = pick;
        this.type = type;
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        grow(groupCount);
        long[] given = KeyEncoder.words(values);
        if ((pick == Pick.MIN || pick == Pick.MAX) && !values.mayHaveNulls()) {
            addExtremes(given, groups, pick == Pick.MIN ? 0 : -1);
        } else {
            addAny(values, given, groups);
        }
    }

    /** The commonest case, without a branch that depends on the values. A maximum is the minimum of inverted words. */
    private void addExtremes(long[] given, int[] groups, long inversion) {
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group >= 0) {
                long held = states[group] > 0 ? words[group] : given[row];
                words[group] = Math.min(held ^ inversion, given[row] ^ inversion) ^ inversion;
                states[group] = 1;
            }
        }
    }

    private void addAny(Column values, long[] given, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            boolean isNull = values.isNull(row);
            if (group >= 0 && (states[group] == 0 || pick.replaces(isNull, states[group] < 0, Long.compare(given[row], words[group])))) {
                words[group] = given[row];
                states[group] = isNull ? -1 : 1;
            }
        }
    }

    private void grow(int groupCount) {
        words = Accumulator.grown(words, groupCount);
        states = Accumulator.grown(states, groupCount);
    }

    @Override
    public Results finish(int groupCount) {
        grow(groupCount);
        boolean doubles = type == ValueType.NUMBER;
        for (int group = 0; group < groupCount; group++) {
            states[group] = Math.max(states[group], 0);
            words[group] = doubles ? KeyEncoder.bitsOf(words[group]) : words[group];
        }
        Results results = Results.of(type, words, states);
        words = new long[0];
        states = new long[0];
        return results;
    }

    @Override
    public long memorySize() {
        return 16L * words.length;
    }
}
