package dev.samovar.plugins.sets.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/**
 * Orders {@link Keys}, stably. It sorts on the first word of every key, from the highest bits that differ down, and then
 * sorts each range of equal words on the next word.
 */
public final class RadixSort {
    /** The heap that sorting takes for each row, beside its key. */
    public static final int BYTES_PER_ROW = 24;

    private static final int SMALL_RANGE = 24;
    private static final int DIGIT_BITS = 11;
    private static final int PARALLEL_ROWS = 1 << 16;

    private final Keys keys;
    private final int[] order;
    private final long[] words;
    private final int[] spareOrder;
    private final long[] spareWords;

    private RadixSort(Keys keys, int[] order) {
        this.keys = keys;
        this.order = order;
        this.words = new long[order.length];
        this.spareOrder = new int[order.length];
        this.spareWords = new long[order.length];
    }

    /** The numbers of the rows in the order of their keys. */
    public static int[] order(Keys keys, Executor workers) {
        int[] order = new int[keys.size()];
        for (int row = 0; row < order.length; row++) {
            order[row] = row;
        }
        if (!keys.isSorted()) {
            new RadixSort(keys, order).sort(workers);
        }
        return order;
    }

    private void sort(Executor workers) {
        Ranges all = new Ranges();
        all.pushTies(0, order.length, 0);
        if (order.length < PARALLEL_ROWS) {
            all.sortAll();
            return;
        }
        int threads = Runtime.getRuntime().availableProcessors();
        int share = order.length / (4 * threads) + 1;
        List<FutureTask<?>> tasks = new ArrayList<>();
        for (Ranges part : all.divide(share)) {
            FutureTask<?> task = new FutureTask<>(part::sortAll, true);
            tasks.add(task);
            workers.execute(task);
        }
        // This thread takes whatever the workers have not started, so it never waits for a busy pool.
        for (int i = tasks.size() - 1; i >= 0; i--) {
            tasks.get(i).run();
        }
        tasks.forEach(Futures::result);
    }

    /** The ranges of {@link #order} that one thread has still to sort. A stack, as long keys would overflow recursion. */
    private final class Ranges {
        private int[] stack = new int[48];
        private int top;
        private int[] counts = new int[0];
        private long min;
        private long max;

        /** A range whose words at this depth are in {@link #words} or, if the depth is inverted, are not yet. */
        void push(int from, int to, int depth) {
            if (top == stack.length) {
                stack = Arrays.copyOf(stack, 2 * top);
            }
            stack[top++] = from;
            stack[top++] = to;
            stack[top++] = depth;
        }

        /** A range whose keys agree in their first {@code depth} words. */
        void pushTies(int from, int to, int depth) {
            if (to - from > 1 && keys.length(order[from]) > depth) {
                push(from, to, ~depth);
            }
        }

        void sortAll() {
            while (top > 0) {
                top -= 3;
                refine(stack[top], stack[top + 1], stack[top + 2]);
            }
        }

        /** Refines the ranges until none has more than {@code share} rows, and deals them out. */
        List<Ranges> divide(int share) {
            List<Ranges> parts = new ArrayList<>();
            int filled = share;
            while (top > 0) {
                top -= 3;
                int rows = stack[top + 1] - stack[top];
                if (rows > share) {
                    refine(stack[top], stack[top + 1], stack[top + 2]);
                    continue;
                }
                if (filled >= share) {
                    parts.add(new Ranges());
                    filled = 0;
                }
                parts.get(parts.size() - 1).push(stack[top], stack[top + 1], stack[top + 2]);
                filled += rows;
            }
            return parts;
        }

        private void refine(int from, int to, int markedDepth) {
            int depth = markedDepth < 0 ? ~markedDepth : markedDepth;
            if (markedDepth < 0) {
                load(from, to, depth);
            }
            if (to - from <= SMALL_RANGE) {
                insertionSort(from, to);
            } else if (!isOrdered(from, to)) {
                partition(from, to, depth);
                return;
            }
            for (int start = from, i = from + 1; i <= to; i++) {
                if (i == to || words[i] != words[start]) {
                    pushTies(start, i, depth + 1);
                    start = i;
                }
            }
        }

        private void findExtremes(int from, int to) {
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int i = from; i < to; i++) {
                least = Math.min(least, words[i]);
                most = Math.max(most, words[i]);
            }
            min = least;
            max = most;
        }

        private void partition(int from, int to, int depth) {
            findExtremes(from, to);
            int digitBits = Math.min(DIGIT_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
            int buckets = (int) ((max - min) >>> shift) + 1;
            counts = counts.length > buckets ? counts : new int[2 << digitBits];
            distribute(from, to, min, shift, counts, buckets);
            for (int bucket = buckets - 1; bucket >= 0; bucket--) {
                int start = bucket == 0 ? from : counts[bucket - 1];
                if (shift == 0) {
                    pushTies(start, counts[bucket], depth + 1);
                } else if (counts[bucket] - start > 1) {
                    push(start, counts[bucket], depth);
                }
            }
        }
    }

    private void load(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            words[i] = keys.word(order[i], depth);
        }
    }

    private boolean isOrdered(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (words[i] < words[i - 1]) {
                return false;
            }
        }
        return true;
    }

    /** A counting sort on one digit, which leaves in {@code ends} where each bucket ends. */
    private void distribute(int from, int to, long min, int shift, int[] ends, int buckets) {
        Arrays.fill(ends, 0, buckets + 1, 0);
        count(from, to, min, shift, ends);
        ends[0] = from;
        for (int bucket = 1; bucket < buckets; bucket++) {
            ends[bucket] += ends[bucket - 1];
        }
        scatter(from, to, min, shift, ends);
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareOrder, from, order, from, to - from);
    }

    private void count(int from, int to, long min, int shift, int[] counts) {
        for (int i = from; i < to; i++) {
            counts[(int) ((words[i] - min) >>> shift) + 1]++;
        }
    }

    private void scatter(int from, int to, long min, int shift, int[] places) {
        for (int i = from; i < to; i++) {
            int place = places[(int) ((words[i] - min) >>> shift)]++;
            spareWords[place] = words[i];
            spareOrder[place] = order[i];
        }
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = order[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                order[place] = order[place - 1];
            }
            words[place] = word;
            order[place] = row;
        }
    }
}
