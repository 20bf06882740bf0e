package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A {@link Pick} among texts and other objects. Only each group's best value in a batch is boxed. */
final class PickedObject implements Accumulator {
    private final Pick pick;
    private final ValueType type;
    private final boolean skipsEmpty;
    private final ValueComparator comparator;
    private @Nullable Object[] held = new Object[0];
    private BitSet seen = new BitSet();
    /** For each group, its best row in the current batch, plus one. */
    private int[] best = new int[0];

    private long heldBytes;

    PickedObject(Pick pick, Field field, boolean skipsEmpty, Conversions conversions) {
        this.pick = pick;
        this.type = field.type();
        this.skipsEmpty = skipsEmpty;
        this.comparator = conversions.comparator(field, field);
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        if (held.length < groupCount) {
            held = Arrays.copyOf(held, groupCount + held.length / 2);
            best = best.length < held.length ? new int[held.length] : best;
        }
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group >= 0 && (best[group] == 0 || replaces(values, row, best[group] - 1))) {
                best[group] = row + 1;
            }
        }
        for (int group : groups) {
            if (group >= 0 && best[group] != 0) {
                offer(group, values.get(best[group] - 1));
                best[group] = 0;
            }
        }
    }

    private boolean replaces(Column values, int row, int heldRow) {
        return pick.replaces(
                skipsEmpty ? values.isNullOrEmpty(row) : values.isNull(row),
                skipsEmpty ? values.isNullOrEmpty(heldRow) : values.isNull(heldRow),
                pick.compares() ? comparator.compare(values, row, values, heldRow) : 0);
    }

    private void offer(int group, @Nullable Object value) {
        Object old = held[group];
        if (!seen.get(group)
                || pick.replaces(isNull(value), isNull(old), pick.compares() ? comparator.compare(value, old) : 0)) {
            seen.set(group);
            held[group] = value;
            heldBytes += sizeOf(value) - sizeOf(old);
        }
    }

    private boolean isNull(@Nullable Object value) {
        return value == null || (skipsEmpty && "".equals(value));
    }

    private static long sizeOf(@Nullable Object value) {
        if (value instanceof String text) {
            return 48 + 2L * text.length();
        }
        if (value instanceof byte[] bytes) {
            return 16L + bytes.length;
        }
        return value == null ? 0 : 64;
    }

    @Override
    public Results finish(int groupCount) {
        @Nullable Object[] picked = Arrays.copyOf(held, groupCount);
        held = new Object[0];
        seen = new BitSet();
        heldBytes = 0;
        return (from, to) -> Column.of(type, Arrays.copyOfRange(picked, from, to));
    }

    @Override
    public long memorySize() {
        return heldBytes + 8L * held.length;
    }
}
