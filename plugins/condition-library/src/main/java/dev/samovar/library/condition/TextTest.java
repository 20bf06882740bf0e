package dev.samovar.library.condition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Patterns;
import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.error.SamovarException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The functions that look at a value's text: REGEXP, LIKE, IN LIST, CONTAINS, STARTS WITH and ENDS WITH. */
final class TextTest {
    private final String function;
    private final Conversions conversions;
    private final Function<Object, @Nullable String> valueText;
    private final Function<Object, @Nullable String> patternText;
    private final boolean fixed;
    /** A constant that can be sought in the undecoded bytes of the field. */
    private final byte @Nullable [] sought;

    private final Utf8Slice slice = new Utf8Slice();
    private @Nullable String pattern;
    private Predicate<String> test = text -> false;

    TextTest(String function, Field field, Operand other, Conversions conversions) {
        if (!Set.of("REGEXP", "LIKE", "IN LIST", "CONTAINS", "STARTS WITH", "ENDS WITH")
                .contains(function)) {
            throw SamovarException.invalid("function", "is '" + function + "', which is no function of a condition");
        }
        this.function = function;
        this.conversions = conversions;
        valueText = conversions.plainFormatter(field)::format;
        ValueFormatter patterns = function.equals("IN LIST")
                ? conversions.formatter(other.field())
                : conversions.plainFormatter(other.field());
        patternText = patterns::format;
        Column constant = other.constant();
        fixed = constant != null;
        if (constant != null) {
            prepare(constant.get(0));
        }
        boolean seeks = function.equals("CONTAINS") || function.endsWith(" WITH");
        sought =
                seeks && pattern != null && !pattern.isEmpty() && field.format().trim() == Trim.NONE
                        ? pattern.getBytes(UTF_8)
                        : null;
    }

    boolean holds(Column values, int row, Column patterns, int patternRow) {
        if (sought != null && values.prefersUtf8()) {
            return !values.isNull(row) && holdsInBytes(values, row, sought);
        }
        if (!fixed) {
            prepare(patterns.get(patternRow));
        }
        Object value = values.get(row);
        if (value == null || pattern == null) {
            return false;
        }
        boolean skipsEmpty = function.equals("REGEXP") || function.equals("LIKE") || function.equals("ENDS WITH");
        return !(skipsEmpty && conversions.isNull(value)) && test.test(requireNonNull(valueText.apply(value)));
    }

    private boolean holdsInBytes(Column values, int row, byte[] wanted) {
        values.getUtf8(row, slice);
        int start = function.equals("ENDS WITH") ? Math.max(slice.start(), slice.end() - wanted.length) : slice.start();
        return function.equals("CONTAINS")
                ? Utf8.indexOf(slice.bytes(), start, slice.end(), wanted) >= 0
                : Utf8.matchesAt(slice.bytes(), start, slice.end(), wanted);
    }

    private void prepare(@Nullable Object value) {
        String wanted = value == null ? null : patternText.apply(value);
        if (wanted != null && !wanted.equals(pattern)) {
            test = switch (function) {
                case "REGEXP" -> matcher(wanted);
                // Kettle leaves the rest of a LIKE pattern a regular expression.
                case "LIKE" -> matcher(wanted.replace("%", ".*").replace('?', '.'));
                case "IN LIST" -> items(wanted)::contains;
                case "CONTAINS" -> text -> text.contains(wanted);
                case "STARTS WITH" -> text -> text.startsWith(wanted);
                default -> text -> text.endsWith(wanted);
            };
        }
        pattern = wanted;
    }

    private static Predicate<String> matcher(String regex) {
        Matcher matcher = Patterns.compile(regex, 0).matcher("");
        return text -> matcher.reset(text).matches();
    }

    private static Set<String> items(String list) {
        String[] pieces = list.split("(?<!\\\\);", -1);
        Set<String> items = new HashSet<>();
        for (int i = 0; i < pieces.length; i++) {
            if (i + 1 < pieces.length || !pieces[i].isEmpty()) {
                items.add(pieces[i].replace("\\", ""));
            }
        }
        return items;
    }
}
