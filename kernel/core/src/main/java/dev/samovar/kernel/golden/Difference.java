package dev.samovar.kernel.golden;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts into words how a step's rows differ from the recorded ones. */
final class Difference {
    private static final int SHOWN = 10;

    private final List<String> names;
    private final List<String> words = new ArrayList<>();

    private Difference(Sheet sheet) {
        names = sheet.header().stream()
                .map(heading -> Sheet.field(heading).name())
                .toList();
    }

    /** No lines, if they are the same. */
    static List<String> between(Sheet expected, Sheet actual, boolean ordered) {
        if (!expected.header().equals(actual.header())) {
            return List.of(
                    "The fields differ:",
                    "  - " + String.join(", ", expected.header()),
                    "  + " + String.join(", ", actual.header()));
        }
        Difference difference = new Difference(expected);
        List<Sheet.Line> missing = without(expected.lines(), actual.lines());
        List<Sheet.Line> surplus = without(actual.lines(), expected.lines());
        if (!missing.isEmpty() || !surplus.isEmpty()) {
            difference.words.add("Rows: " + expected.lines().size() + " expected, "
                    + actual.lines().size() + " found; " + missing.size() + " missing (-), " + surplus.size()
                    + " unexpected (+)");
            difference.describe(missing, surplus);
        } else if (ordered) {
            difference.describeOrder(expected.lines(), actual.lines());
        }
        return difference.words;
    }

    private static List<Sheet.Line> without(List<Sheet.Line> lines, List<Sheet.Line> others) {
        Map<List<@Nullable String>, Integer> counts = new HashMap<>();
        others.forEach(line -> counts.merge(line.cells(), 1, Integer::sum));
        List<Sheet.Line> left = new ArrayList<>();
        for (Sheet.Line line : lines) {
            if (counts.merge(line.cells(), -1, Integer::sum) < 0) {
                left.add(line);
            }
        }
        return left;
    }

    private void describe(List<Sheet.Line> missing, List<Sheet.Line> surplus) {
        List<Sheet.Line> unpaired = new ArrayList<>(surplus.subList(0, Math.min(surplus.size(), 100 * SHOWN)));
        int told = 0;
        for (Sheet.Line line : missing.subList(0, Math.min(missing.size(), SHOWN))) {
            words.add("  - line " + line.number() + ": " + text(line));
            told++;
            // A row that shares at least half of its values is taken to be the same one, changed.
            Optional<Sheet.Line> twin = unpaired.stream()
                    .min(Comparator.comparingInt(other -> changed(line, other).size()))
                    .filter(other -> 2 * changed(line, other).size() <= names.size());
            if (twin.isPresent()) {
                unpaired.remove(twin.get());
                words.add("  + row " + twin.get().number() + ": "
                        + changed(line, twin.get()).stream()
                                .map(column -> names.get(column) + " is " + text(twin.get(), column) + ", not "
                                        + text(line, column))
                                .collect(Collectors.joining("; ")));
                told++;
            }
        }
        for (Sheet.Line line :
                unpaired.subList(0, missing.size() > SHOWN && told > SHOWN ? 0 : Math.min(unpaired.size(), SHOWN))) {
            words.add("  + row " + line.number() + ": " + text(line));
            told++;
        }
        if (told < missing.size() + surplus.size()) {
            words.add("  and " + (missing.size() + surplus.size() - told) + " more");
        }
    }

    private void describeOrder(List<Sheet.Line> expected, List<Sheet.Line> actual) {
        for (int row = 0; row < expected.size(); row++) {
            if (!expected.get(row).cells().equals(actual.get(row).cells())) {
                words.add("The rows are the same, and their order is not:");
                words.add("  - line " + expected.get(row).number() + ": " + text(expected.get(row)));
                words.add("  + row " + actual.get(row).number() + ": " + text(actual.get(row)));
                return;
            }
        }
    }

    private List<Integer> changed(Sheet.Line one, Sheet.Line other) {
        return IntStream.range(0, names.size())
                .filter(column ->
                        !Objects.equals(one.cells().get(column), other.cells().get(column)))
                .boxed()
                .toList();
    }

    private String text(Sheet.Line line) {
        return IntStream.range(0, names.size())
                .mapToObj(column -> names.get(column) + "=" + text(line, column))
                .collect(Collectors.joining(", "));
    }

    private static String text(Sheet.Line line, int column) {
        String cell = line.cells().get(column);
        return cell == null
                ? "null"
                : "'" + cell.replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t") + "'";
    }
}
