package dev.samovar.plugins.sets.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of some rows, each as a run of 64-bit words. Comparing the words as signed numbers, from the left, orders the
 * keys; equal keys have equal words; and no key is the start of another. So sorting, merging, grouping and hashing need
 * know nothing of types, directions or collations.
 */
public final class Keys {
    private long[] words;
    private int length;
    private int size;
    /** Where each key starts. Null for as long as every key has {@link #width} words. */
    private int @Nullable [] starts;

    private int width;

    public Keys(int expectedWords) {
        words = new long[expectedWords];
    }

    /** Keys of one word each. The caller gives the array up. */
    static Keys ofWords(long[] words) {
        return of(words, null, words.length);
    }

    /** Keys that start at these words, or of one word each if {@code starts} is null. The caller gives the arrays up. */
    static Keys of(long[] words, int @Nullable [] starts, int size) {
        Keys keys = new Keys(0);
        keys.words = words;
        keys.length = starts == null ? size : starts[size];
        keys.size = size;
        keys.width = 1;
        keys.starts = keys.length == size ? null : starts;
        return keys;
    }

    /** For each of {@code size} rows, its keys in all the parts, one after the other. */
    static Keys zip(Keys[] parts, int size) {
        if (parts.length == 1) {
            return parts[0];
        }
        int total = 0;
        boolean uniform = true;
        for (Keys part : parts) {
            total = Math.addExact(total, part.length);
            uniform &= part.starts == null;
        }
        Keys zipped = new Keys(total);
        // Each row's entry moves from the end of its key back to the start, as the parts are filled in.
        int[] starts = new int[size + 1];
        for (Keys part : parts) {
            part.addEndsTo(starts);
        }
        starts[size] = total;
        for (int i = parts.length - 1; i >= 0; i--) {
            if (parts[i].starts == null && parts[i].width == 1) {
                parts[i].prependWordTo(zipped.words, starts);
            } else {
                parts[i].prependTo(zipped.words, starts);
            }
        }
        zipped.length = total;
        zipped.size = size;
        zipped.width = size == 0 ? 0 : total / size;
        zipped.starts = uniform ? null : starts;
        return zipped;
    }

    private void addEndsTo(int[] positions) {
        for (int row = 0; row < size; row++) {
            positions[row] += start(row + 1);
        }
    }

    private void prependWordTo(long[] target, int[] positions) {
        for (int row = 0; row < size; row++) {
            target[--positions[row]] = words[row];
        }
    }

    private void prependTo(long[] target, int[] positions) {
        for (int row = 0; row < size; row++) {
            int position = positions[row];
            for (int at = start(row + 1) - 1, first = start(row); at >= first; at--) {
                target[--position] = words[at];
            }
            positions[row] = position;
        }
    }

    /** The keys of all the parts, one part after the other. */
    public static Keys concat(List<Keys> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int total = 0;
        int count = 0;
        boolean uniform = true;
        for (Keys part : parts) {
            total = Math.addExact(total, part.length);
            count += part.size;
            uniform &= part.starts == null && part.width == parts.get(0).width;
        }
        Keys all = new Keys(total);
        int[] starts = uniform ? null : new int[count + 1];
        for (Keys part : parts) {
            System.arraycopy(part.words, 0, all.words, all.length, part.length);
            if (starts != null) {
                part.copyEnds(starts, all.size, all.length);
            }
            all.length += part.length;
            all.size += part.size;
            all.width = part.width;
        }
        all.starts = starts;
        return all;
    }

    private void copyEnds(int[] target, int rowsBefore, int wordsBefore) {
        for (int row = 1; row <= size; row++) {
            target[rowsBefore + row] = wordsBefore + start(row);
        }
    }

    public int size() {
        return size;
    }

    public long memorySize() {
        return 80 + 8L * words.length + (starts == null ? 0 : 4L * starts.length);
    }

    /** How many words the key has. */
    int length(int row) {
        return start(row + 1) - start(row);
    }

    long word(int row, int index) {
        return words[start(row) + index];
    }

    private int start(int row) {
        return starts == null ? row * width : starts[row];
    }

    /** Adds a word to the key that is being built. */
    void add(long word) {
        if (length == words.length) {
            words = Arrays.copyOf(words, length + length / 2 + 8);
        }
        words[length++] = word;
    }

    /** Ends the key that is being built. */
    void endKey() {
        if (starts == null) {
            width = size == 0 ? length : width;
            if (length == (size + 1) * width) {
                size++;
                return;
            }
            starts = new int[Math.max(size + 2, words.length + 1)];
            for (int row = 0; row <= size; row++) {
                starts[row] = row * width;
            }
        } else if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, size + size / 2 + 8);
        }
        starts[++size] = length;
    }

    public void append(Keys source, int row) {
        for (int at = source.start(row), end = source.start(row + 1); at < end; at++) {
            add(source.words[at]);
        }
        endKey();
    }

    /** Turns the order of the keys round. */
    void invert() {
        for (int i = 0; i < length; i++) {
            words[i] = ~words[i];
        }
    }

    /** Negative, zero or positive, as this key comes before, with or after the other. */
    public int compare(int row, Keys other, int otherRow) {
        int end = start(row + 1);
        for (int at = start(row), otherAt = other.start(otherRow); at < end; at++, otherAt++) {
            if (words[at] != other.words[otherAt]) {
                return words[at] < other.words[otherAt] ? -1 : 1;
            }
        }
        return 0;
    }

    /** The first row after {@code row} that has another key, or the size. */
    public int endOfRun(int row) {
        int end = row + 1;
        while (end < size && compare(row, this, end) == 0) {
            end++;
        }
        return end;
    }

    /** Whether no key comes before the one in front of it. */
    public boolean isSorted() {
        for (int row = 1; row < size; row++) {
            if (compare(row - 1, this, row) > 0) {
                return false;
            }
        }
        return true;
    }

    int hash(int row, long seed) {
        long hash = seed;
        for (int at = start(row), end = start(row + 1); at < end; at++) {
            hash = (hash ^ words[at]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 32);
    }
}
