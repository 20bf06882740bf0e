package dev.samovar.plugins.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON paths that can be read from a stream, one row at a time: they are made of names and indexes, and either all go
 * through the same {@code [*]}, or none goes through any.
 */
final class PlainPaths {
    /** The value of a path that leads nowhere, which is not the same as a null. */
    static final Object ABSENT = new Object();

    private static final String EACH = "[*]";
    private static final Pattern STEP =
            Pattern.compile("\\.?\\[\\*]|\\.\\*|\\.?\\[(\\d{1,9})]|\\.?\\['([^'\\\\,]+)']|\\.([^.\\[\\]()*?'\"\\s]+)");

    /** Null if the document is the row. */
    private final @Nullable List<Object> toRows;

    private final List<List<Object>> inRow;
    private final boolean missingLeafIsNull;

    /** Takes one value for each path, and returns whether more are wanted. */
    @FunctionalInterface
    interface Sink {
        boolean accept(@Nullable Object[] values);
    }

    private PlainPaths(@Nullable List<Object> toRows, List<List<Object>> inRow, boolean missingLeafIsNull) {
        this.toRows = toRows;
        this.inRow = inRow;
        this.missingLeafIsNull = missingLeafIsNull;
    }

    static Optional<PlainPaths> of(List<String> paths, boolean missingLeafIsNull) {
        Set<Optional<List<Object>>> prefixes = new HashSet<>();
        List<List<Object>> inRow = new ArrayList<>();
        for (String path : paths) {
            List<Object> steps = steps(path);
            if (steps == null || steps.indexOf(EACH) != steps.lastIndexOf(EACH)) {
                return Optional.empty();
            }
            int each = steps.indexOf(EACH);
            prefixes.add(each < 0 ? Optional.empty() : Optional.of(steps.subList(0, each)));
            inRow.add(List.copyOf(steps.subList(each + 1, steps.size())));
        }
        return prefixes.size() == 1
                ? Optional.of(new PlainPaths(prefixes.iterator().next().orElse(null), inRow, missingLeafIsNull))
                : Optional.empty();
    }

    private static @Nullable List<Object> steps(String path) {
        String text = path.startsWith("$") ? path.substring(1) : "." + path;
        if (path.startsWith("@") || text.contains("'[*]'")) {
            return null;
        }
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                return null;
            }
            String name = step.group(2) != null ? step.group(2) : step.group(3);
            steps.add(step.group(1) != null ? Integer.valueOf(step.group(1)) : Objects.requireNonNullElse(name, EACH));
        }
        return steps;
    }

    /** Reads the value at the parser's token. Returns whether the sink wants more. */
    boolean read(JsonParser parser, Sink sink) throws IOException {
        return toRows == null ? row(JsonTrees.read(parser), sink) : descend(parser, toRows, 0, sink);
    }

    private boolean descend(JsonParser parser, List<Object> steps, int depth, Sink sink) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            return true;
        }
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            Object key = index;
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                key = parser.currentName();
                parser.nextToken();
            }
            if (depth == steps.size()) {
                if (!row(JsonTrees.read(parser), sink)) {
                    return false;
                }
            } else if (!key.equals(steps.get(depth))) {
                parser.skipChildren();
            } else if (!descend(parser, steps, depth + 1, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean row(@Nullable Object item, Sink sink) {
        @Nullable Object[] values = new Object[inRow.size()];
        boolean found = false;
        for (int i = 0; i < values.length; i++) {
            Object value = follow(item, inRow.get(i));
            found |= value != ABSENT;
            values[i] = value == ABSENT ? null : value;
        }
        return !found || sink.accept(values);
    }

    private @Nullable Object follow(@Nullable Object item, List<Object> steps) {
        Object value = item;
        for (int i = 0; i < steps.size(); i++) {
            if (value instanceof Map<?, ?> members && steps.get(i) instanceof String name) {
                value = members.get(name);
                if (value == null && !members.containsKey(name) && !(missingLeafIsNull && i == steps.size() - 1)) {
                    return ABSENT;
                }
            } else if (value instanceof List<?> items
                    && steps.get(i) instanceof Integer index
                    && index < items.size()) {
                value = items.get(index);
            } else {
                return ABSENT;
            }
        }
        return value;
    }
}
