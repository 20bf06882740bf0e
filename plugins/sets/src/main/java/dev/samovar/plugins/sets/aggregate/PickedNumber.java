package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.key.KeyEncoder;
import java.util.Arrays;

/** A {@link Pick} among values that fit a long. */
final class PickedNumber implements Accumulator {
    private static final byte NOTHING = 0;
    private static final byte NULL = 1;
    private static final byte VALUE = 2;

    private final Pick pick;
    private final ValueType type;
    private long[] words = new long[0];
    private byte[] states = new byte[0];

    PickedNumber(Pick pick, ValueType type) {
        this.pick = pick;
        this.type = type;
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        grow(groupCount);
        boolean doubles = type == ValueType.NUMBER;
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group < 0) {
                continue;
            }
            boolean isNull = values.isNull(row);
            long word = 0;
            if (!isNull) {
                word = doubles ? KeyEncoder.sortable(values.getDouble(row)) : values.getLong(row);
            }
            if (states[group] == NOTHING
                    || pick.replaces(isNull, states[group] == NULL, Long.compare(word, words[group]))) {
                words[group] = word;
                states[group] = isNull ? NULL : VALUE;
            }
        }
    }

    private void grow(int groupCount) {
        words = Accumulator.grown(words, groupCount);
        states = states.length == words.length ? states : Arrays.copyOf(states, words.length);
    }

    @Override
    public Results finish(int groupCount) {
        grow(groupCount);
        long[] picked = words;
        byte[] kinds = states;
        words = new long[0];
        states = new byte[0];
        return Results.of(type, (into, group) -> {
            if (kinds[group] != VALUE) {
                into.appendNull();
            } else if (type == ValueType.NUMBER) {
                into.appendDouble(KeyEncoder.unsortable(picked[group]));
            } else {
                into.appendLong(picked[group]);
            }
        });
    }

    @Override
    public long memorySize() {
        return 9L * words.length;
    }
}
