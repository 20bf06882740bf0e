package dev.samovar.library.strings;

import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How far apart, or how alike, two texts are. */
public final class Similarity {
    private Similarity() {}

    public static int levenshtein(String left, String right) {
        return LevenshteinDistance.getDefaultInstance().apply(left, right);
    }

    /** The distance, or -1 as soon as it is sure to exceed the limit. */
    public static int levenshtein(String left, String right, int limit) {
        return new LevenshteinDistance(limit).apply(left, right);
    }

    public static int damerauLevenshtein(String left, String right) {
        return new DamerauLevenshteinDistance().apply(left, right);
    }

    /** An alignment in any case where each gap or mismatch costs 1, so the best score is 0. */
    public static int needlemanWunsch(String left, String right) {
        return -levenshtein(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    }

    // Written out, because the libraries count half transpositions and cap the prefix, and Kettle does neither.
    public static double jaro(String left, String right) {
        String longer = left.length() > right.length() ? left : right;
        String shorter = left.length() > right.length() ? right : left;
        int reach = Math.max(0, longer.length() / 2 - 1);
        boolean[] taken = new boolean[longer.length()];
        char[] common = new char[shorter.length()];
        int count = 0;
        for (int i = 0; i < shorter.length(); i++) {
            if (take(shorter.charAt(i), longer, taken, i - reach, i + reach + 1)) {
                common[count++] = shorter.charAt(i);
            }
        }
        int misplaced = 0;
        for (int at = 0, next = 0; next < count; at++) {
            if (taken[at] && longer.charAt(at) != common[next++]) {
                misplaced++;
            }
        }
        return jaro(left, right, count, misplaced);
    }

    /** Jaro's formula, given how many characters the texts have in common, and how many of those are out of order. */
    public static double jaro(String left, String right, int count, int misplaced) {
        int inOrder = count - misplaced / 2;
        return count == 0
                ? 0
                : ((double) count / left.length() + (double) count / right.length() + (double) inOrder / count) / 3;
    }

    public static double jaroWinkler(String left, String right) {
        double jaro = jaro(left, right);
        if (jaro < 0.7) {
            return jaro;
        }
        int prefix = commonPrefix(left, right);
        return jaro + Math.min(0.1, 1.0 / Math.max(left.length(), right.length())) * prefix * (1 - jaro);
    }

    /** Marks the first occurrence of a character in a range that is not yet taken, if there is one. */
    public static boolean take(char wanted, String text, boolean[] taken, int from, int to) {
        for (int at = Math.max(0, from); at < Math.min(to, taken.length); at++) {
            if (!taken[at] && text.charAt(at) == wanted) {
                taken[at] = true;
                return true;
            }
        }
        return false;
    }

    public static int commonPrefix(String left, String right) {
        int length = 0;
        while (length < Math.min(left.length(), right.length()) && left.charAt(length) == right.charAt(length)) {
            length++;
        }
        return length;
    }

    /** The share of the pairs of adjacent letters, within words and in any case, that the texts have in common. */
    public static double letterPairs(String left, String right) {
        if (left.isEmpty() && right.isEmpty()) {
            return 1;
        }
        int[] a = sortedPairs(left);
        int[] b = sortedPairs(right);
        int shared = 0;
        for (int i = 0, j = 0; i < a.length && j < b.length; ) {
            int order = Integer.compare(a[i], b[j]);
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return 2.0 * shared / (a.length + b.length);
    }

    private static int[] sortedPairs(String text) {
        String upper = text.toUpperCase(Locale.getDefault());
        int[] pairs = new int[upper.length()];
        int count = 0;
        for (int i = 1; i < upper.length(); i++) {
            if (!Character.isWhitespace(upper.charAt(i - 1)) && !Character.isWhitespace(upper.charAt(i))) {
                pairs[count++] = upper.charAt(i - 1) << 16 | upper.charAt(i);
            }
        }
        Arrays.sort(pairs, 0, count);
        return Arrays.copyOf(pairs, count);
    }
}
