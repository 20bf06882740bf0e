package dev.samovar.plugins.strings;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.strings.Similarity;
import dev.samovar.library.strings.Sounds;
import dev.samovar.plugins.strings.FuzzyMatch.Algorithm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Searches a list of texts. Of equally good matches the first wins, and of those that sound alike the last. */
final class FuzzySearch {
    /** @param row the position of the match in the list, or -1 */
    record Found(@Nullable String text, @Nullable Object measure, int row) {
        static final Found NOTHING = new Found(null, null, -1);
    }

    private final FuzzyMatch settings;
    private final Algorithm algorithm;
    private final List<String> candidates;
    private final List<String> folded = new ArrayList<>();
    private final Map<String, Integer> bySound = new HashMap<>();
    private final double minimum;
    private final double maximum;

    FuzzySearch(FuzzyMatch settings, List<String> candidates) {
        this.settings = settings;
        this.candidates = candidates;
        algorithm = settings.algorithm();
        minimum = bound("minimalValue", settings.minimum(), 0);
        maximum = bound("maximalValue", settings.maximum(), algorithm.isDistance() ? 5 : 1);
        for (int i = 0; i < candidates.size(); i++) {
            if (algorithm.isSound()) {
                bySound.put(sound(candidates.get(i)), i);
            } else {
                folded.add(fold(candidates.get(i)));
            }
        }
    }

    private double bound(String setting, String text, double otherwise) {
        try {
            double bound =
                    text.isBlank() || algorithm.isSound() ? otherwise : Double.parseDouble(text.replace(',', '.'));
            // A fraction is left over from another algorithm, and Kettle passes over it.
            return algorithm.isDistance() && text.contains(".") ? otherwise : bound;
        } catch (NumberFormatException e) {
            throw SamovarException.invalid(setting, "is '" + text + "', and must be a number");
        }
    }

    Found find(String text) {
        if (algorithm.isSound()) {
            String sound = sound(text);
            Integer row = bySound.get(sound);
            return row == null ? Found.NOTHING : new Found(candidates.get(row), sound, row);
        }
        String wanted = fold(text);
        List<String> all = new ArrayList<>();
        int bestRow = -1;
        double best = 0;
        for (int i = 0; i < folded.size(); i++) {
            double measure = measure(folded.get(i), wanted, bestRow < 0 ? maximum : best);
            if (!(measure >= minimum && measure <= maximum)) {
                continue;
            }
            if (!settings.closest()) {
                all.add(candidates.get(i));
            } else if (algorithm.isDistance()
                    ? bestRow < 0 || measure < best
                    : measure > best || (best == 0 && candidates.get(i).equals(text))) {
                bestRow = i;
                best = measure;
            }
        }
        if (bestRow < 0) {
            return all.isEmpty() ? Found.NOTHING : new Found(String.join(settings.separator(), all), null, -1);
        }
        return new Found(candidates.get(bestRow), boxed(best), bestRow);
    }

    private Object boxed(double measure) {
        return switch (algorithm.measureType()) {
            case INTEGER -> (long) measure;
            case NUMBER -> measure;
            default -> Long.toString((long) measure);
        };
    }

    private String fold(String text) {
        boolean keepsCase = algorithm == Algorithm.LETTER_PAIRS
                || (settings.caseSensitive() && algorithm.measureType() == ValueType.INTEGER);
        return keepsCase ? text : text.toLowerCase(Locale.getDefault());
    }

    /** NaN for a distance that is sure to exceed the limit. */
    private double measure(String candidate, String wanted, double limit) {
        if (algorithm.isDistance() && Math.abs(candidate.length() - wanted.length()) > limit) {
            return Double.NaN;
        }
        return switch (algorithm) {
            case DAMERAU -> Similarity.damerauLevenshtein(candidate, wanted);
            case JARO -> jaro(candidate, wanted);
            case JARO_WINKLER -> {
                int prefix = Math.min(4, Similarity.commonPrefix(candidate, wanted));
                double jaro = jaro(candidate, wanted);
                yield jaro + prefix * 0.1 * (1 - jaro);
            }
            case LETTER_PAIRS -> Similarity.letterPairs(candidate, wanted);
            default -> {
                int distance = Similarity.levenshtein(candidate, wanted, (int) limit);
                yield distance < 0 ? Double.NaN : distance;
            }
        };
    }

    /** Not Calculator's Jaro: this one looks from both sides, in a window that depends on the shorter text. */
    private static double jaro(String left, String right) {
        int window = Math.min(left.length(), right.length()) / 2 + 1;
        String ofLeft = nearIn(left, right, window);
        String ofRight = nearIn(right, left, window);
        int count = ofLeft.length();
        if (count == 0 || count != ofRight.length()) {
            return 0;
        }
        int misplaced = 0;
        for (int i = 0; i < count; i++) {
            misplaced += ofLeft.charAt(i) == ofRight.charAt(i) ? 0 : 1;
        }
        return Similarity.jaro(left, right, count, misplaced);
    }

    /** The characters of a text that the other has near the same position, each of those counting once. */
    private static String nearIn(String text, String other, int window) {
        StringBuilder found = new StringBuilder();
        boolean[] taken = new boolean[other.length()];
        for (int i = 0; i < text.length(); i++) {
            if (Similarity.take(text.charAt(i), other, taken, i - window, i + window + 1)) {
                found.append(text.charAt(i));
            }
        }
        return found.toString();
    }

    private String sound(String text) {
        return switch (algorithm) {
            case METAPHONE -> Sounds.metaphone(text);
            case DOUBLE_METAPHONE -> Objects.requireNonNullElse(Sounds.doubleMetaphone(text), "");
            case SOUNDEX -> Sounds.soundex(text);
            default -> Sounds.refinedSoundex(text);
        };
    }
}
