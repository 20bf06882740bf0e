package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.key.KeyEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link Pick} among values that fit a long. */
final class PickedNumber implements Accumulator {
    private final Pick pick;
    private final ValueType type;
    /** Numbers are kept as {@linkplain KeyEncoder#words longs that order alike}. */
    private long[] words = new long[0];
    /** For each group, 1 if it holds a value, -1 if it holds a null, and 0 if it has had no row. */
    private long[] states = new long[0];

    /** The boxed values, once a Date has come that is finer than a millisecond. */
    private @Nullable Object @Nullable [] exact;

    PickedNumber(Pick pick, ValueType type) {
        this.pick = pick;
        this.type = type;
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        grow(groupCount);
        long[] given = KeyEncoder.words(values);
        if (exact == null && values.mayHaveFinerDates()) {
            exact = new Object[words.length];
        }
        if ((pick == Pick.MIN || pick == Pick.MAX) && !values.mayHaveNulls() && exact == null) {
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
            if (group >= 0
                    && (states[group] == 0
                            || pick.replaces(isNull, states[group] < 0, Long.compare(given[row], words[group])))) {
                words[group] = given[row];
                states[group] = isNull ? -1 : 1;
                if (exact != null) {
                    exact[group] = values.get(row);
                }
            }
        }
    }

    private void grow(int groupCount) {
        words = Accumulator.grown(words, groupCount);
        states = Accumulator.grown(states, groupCount);
        exact = exact == null || exact.length == words.length ? exact : Arrays.copyOf(exact, words.length);
    }

    @Override
    public Results finish(int groupCount) {
        grow(groupCount);
        boolean doubles = type == ValueType.NUMBER;
        for (int group = 0; group < groupCount; group++) {
            states[group] = Math.max(states[group], 0);
            words[group] = doubles ? KeyEncoder.bitsOf(words[group]) : words[group];
        }
        Results plain = Results.of(type, words, states);
        @Nullable Object[] finer = exact;
        words = new long[0];
        states = new long[0];
        exact = null;
        return finer == null
                ? plain
                : Results.of(
                        type,
                        (into, group) -> into.append(
                                finer[group] == null
                                        ? plain.read(group, group + 1).get(0)
                                        : finer[group]));
    }

    @Override
    public long memorySize() {
        return (exact == null ? 16L : 56L) * words.length;
    }
}
