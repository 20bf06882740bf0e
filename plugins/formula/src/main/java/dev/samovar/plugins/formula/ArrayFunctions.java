package dev.samovar.plugins.formula;

import static dev.samovar.plugins.formula.FormulaFunction.ANY;
import static dev.samovar.plugins.formula.FormulaFunction.strict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions on arrays, such as <code>{1; 2 | 3; 4}</code>. A single value counts as an array of one. */
final class ArrayFunctions {
    private final Coercions coerce;
    private final Operators operators;

    ArrayFunctions(Coercions coerce, Operators operators) {
        this.coerce = coerce;
        this.operators = operators;
    }

    @Nullable
    FormulaFunction find(String name) {
        return switch (name) {
            case "INDEX" -> strict(2, 3, a -> item(item(a.get(0), a.whole(1, 1, 1)), a.whole(2, 1, 1)));
            case "ARRAYCONCATENATE" -> strict(1, ANY, a -> a.cellsFrom(0));
            case "ARRAYLEFT" ->
                strict(1, 2, a -> a.cells(0).stream().limit(a.whole(1, 0, 1)).toList());
            case "ARRAYRIGHT" ->
                strict(
                        1,
                        2,
                        a -> a.cells(0).stream()
                                .skip(Math.max(0, a.cells(0).size() - a.whole(1, 0, 1)))
                                .toList());
            case "ARRAYMID" ->
                strict(
                        3,
                        3,
                        a -> a.cells(0).stream()
                                .skip(a.whole(1, 1, 1) - 1L)
                                .limit(a.whole(2, 0, 0))
                                .toList());
            case "ARRAYCONTAINS" ->
                strict(
                        1,
                        ANY,
                        a -> a.cellsFrom(1).stream()
                                .allMatch(wanted -> a.cells(0).stream().anyMatch(cell -> isEqual(cell, wanted))));
            case "NORMALIZEARRAY" ->
                strict(
                        1,
                        2,
                        a -> a.cells(0).stream()
                                .filter(cell -> cell != null || !a.truth(1, true))
                                .toList());
            case "CSVARRAY" ->
                strict(1, 4, a -> split(a.text(0), a.text(2, ","), a.truth(1, false) ? a.text(3, "\"") : ""));
            case "CSVTEXT" ->
                strict(1, 4, a -> join(a, a.text(2, ","), a.truth(1, false) ? a.text(3, "\"") : "", true));
            case "SEQUENCEQUOTER" -> strict(1, 3, a -> join(a, a.text(1, ","), a.text(2, "\""), false));
            default -> null;
        };
    }

    private static @Nullable Object item(@Nullable Object array, int position) {
        List<?> items = array instanceof List<?> list ? list : Collections.singletonList(array);
        if (position > items.size()) {
            throw new FormulaError("There is no item " + position + " among " + items.size());
        }
        return items.get(position - 1);
    }

    private boolean isEqual(@Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? left == right : operators.compare(left, right) == 0;
    }

    /** Without a quote, each character of the separator separates, and empty items are dropped, as in Kettle. */
    private static List<?> split(String text, String separator, String quote) {
        if (quote.isEmpty() || separator.isEmpty()) {
            return Collections.list(new java.util.StringTokenizer(text, separator));
        }
        List<String> items = new ArrayList<>();
        StringBuilder item = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < text.length(); ) {
            if (quoted && text.startsWith(quote + quote, at)) {
                item.append(quote);
                at += 2 * quote.length();
            } else if (text.startsWith(quote, at) && (quoted || item.isEmpty())) {
                quoted = !quoted;
                at += quote.length();
            } else if (!quoted && text.startsWith(separator, at)) {
                items.add(item.toString());
                item.setLength(0);
                at += separator.length();
            } else {
                item.append(text.charAt(at++));
            }
        }
        items.add(item.toString());
        return items;
    }

    private String join(Arguments arguments, String separator, String quote, boolean doublesQuotes) {
        return arguments.cells(0).stream()
                .map(cell -> cell == null
                        ? ""
                        : quote
                                + (doublesQuotes ? coerce.text(cell).replace(quote, quote + quote) : coerce.text(cell))
                                + quote)
                .collect(Collectors.joining(separator));
    }
}
