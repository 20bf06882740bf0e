package dev.samovar.plugins.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Utf8Slice;
import java.util.Arrays;
import java.util.List;

/** Finds a column's texts in a fixed list without decoding them. Not thread-safe. */
final class TextIndex {
    private static final byte[] EMPTY = {};

    private final byte[][] keys;
    private final int[] slots;
    private final Utf8Slice slice = new Utf8Slice();

    /** Of equal texts, the last counts. */
    TextIndex(List<String> texts) {
        keys = new byte[texts.size()][];
        slots = new int[Integer.highestOneBit(Math.max(16, 8 * texts.size()))];
        Arrays.fill(slots, -1);
        for (int i = 0; i < keys.length; i++) {
            keys[i] = texts.get(i).getBytes(UTF_8);
            slots[slotOf(keys[i], 0, keys[i].length)] = i;
        }
    }

    /** The position of a row's text in the list, or -1. A null is looked up as "". */
    int find(Column texts, int row) {
        if (texts.isNull(row)) {
            return slots[slotOf(EMPTY, 0, 0)];
        }
        texts.getUtf8(row, slice);
        return slots[slotOf(slice.bytes(), slice.start(), slice.end())];
    }

    private int slotOf(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = 31 * hash + bytes[i];
        }
        int slot = (hash * 0x9E37_79B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] >= 0
                && !(keys[slots[slot]].length == end - start && Utf8.matchesAt(bytes, start, end, keys[slots[slot]]))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
