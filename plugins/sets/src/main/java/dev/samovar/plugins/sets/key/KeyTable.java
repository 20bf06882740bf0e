package dev.samovar.plugins.sets.key;

import java.util.Arrays;

/** Numbers distinct keys from 0, in the order in which they are first seen. Not thread-safe. */
public final class KeyTable {
    /** Past this, the caller must spill: the arrays would outgrow an int. */
    private static final long MOST_BYTES = 1L << 32;

    private static final int MOST_KEYS = 1 << 28;
    private static final int SMALL_TABLE = 1 << 16;
    private static final int REHASH_KEYS = 512;

    // Numbers do not depend on the seed, and no file can be made to collide under all seeds.
    private final long seed = System.nanoTime() * 0x9E3779B97F4A7C15L;
    private final Keys keys = new Keys(16);
    /** A key's number plus one in the bits of the mask, and the rest of its hash above them. 0 is a free slot. */
    private int[] slots = new int[32];

    public int size() {
        return keys.size();
    }

    /** The heap that the table takes, with room for the copies that it makes as it grows. */
    public long memorySize() {
        long bytes = 3 * (keys.memorySize() + 4L * slots.length) / 2;
        return bytes > MOST_BYTES || size() > MOST_KEYS ? Long.MAX_VALUE / 4 : bytes;
    }

    /** The number of each key. New ones are added. */
    public int[] addAll(Keys given) {
        int[] hashes = hashes(given, 0, given.size());
        int[] numbers = guesses(hashes);
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] < 0 || given.compare(row, keys, numbers[row]) != 0) {
                numbers[row] = add(given, row, hashes[row]);
            }
        }
        return numbers;
    }

    private int add(Keys given, int row, int hash) {
        int slot = slotOf(given, row, hash);
        int mask = slots.length - 1;
        if (slots[slot] != 0) {
            return (slots[slot] & mask) - 1;
        }
        keys.append(given, row);
        slots[slot] = (hash & ~mask) | keys.size();
        if (2 * keys.size() > slots.length) {
            grow();
        }
        return keys.size() - 1;
    }

    /** Where each new key first occurs in what {@link #addAll} gave, if the table had {@code before} keys until then. */
    public static int[] firstRows(int[] numbers, int before) {
        int[] rows = new int[numbers.length];
        int count = 0;
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] == before + count) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    /** The number of each key, or -1 for one that is not in the table. */
    public int[] findAll(Keys given) {
        int[] hashes = hashes(given, 0, given.size());
        int[] numbers = guesses(hashes);
        int mask = slots.length - 1;
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] >= 0 && given.compare(row, keys, numbers[row]) != 0) {
                numbers[row] = (slots[slotOf(given, row, hashes[row])] & mask) - 1;
            }
        }
        return numbers;
    }

    /**
     * For each hash, the first key whose slot agrees with it, or -1 if there is none. Keeping this apart from comparing the
     * keys lets the processor wait for many cache misses at once.
     */
    private int[] guesses(int[] hashes) {
        int[] entries = firstEntries(hashes);
        int mask = slots.length - 1;
        for (int row = 0; row < entries.length; row++) {
            int entry = entries[row];
            for (int slot = hashes[row] + 1; entry != 0 && ((entry ^ hashes[row]) & ~mask) != 0; slot++) {
                entry = slots[slot & mask];
            }
            entries[row] = (entry & mask) - 1;
        }
        return entries;
    }

    private int[] firstEntries(int[] hashes) {
        int[] entries = new int[hashes.length];
        for (int row = 0; row < entries.length; row++) {
            entries[row] = slots[hashes[row] & (slots.length - 1)];
        }
        return entries;
    }

    private int[] hashes(Keys given, int first, int count) {
        int[] hashes = new int[count];
        for (int i = 0; i < count; i++) {
            hashes[i] = given.hash(first + i, seed);
        }
        return hashes;
    }

    /** The slot that holds the key, or the free one where it belongs. */
    private int slotOf(Keys given, int row, int hash) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int entry = slots[slot];
            if (entry == 0 || (((entry ^ hash) & ~mask) == 0 && given.compare(row, keys, (entry & mask) - 1) == 0)) {
                return slot;
            }
        }
    }

    private void grow() {
        slots = new int[(slots.length < SMALL_TABLE ? 4 : 2) * slots.length];
        for (int first = 0; first < keys.size(); first += REHASH_KEYS) {
            int[] hashes = hashes(keys, first, Math.min(REHASH_KEYS, keys.size() - first));
            place(first, hashes, firstEntries(hashes));
        }
    }

    /** {@code seen} is what each first slot held a moment ago; reading it has brought the slot into the cache. */
    private void place(int first, int[] hashes, int[] seen) {
        int mask = slots.length - 1;
        for (int i = 0; i < hashes.length; i++) {
            int slot = (hashes[i] + (seen[i] == 0 ? 0 : 1)) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = (hashes[i] & ~mask) | (first + i + 1);
        }
    }
}
