package dev.samovar.api.variable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A set of Kettle variables, and their expansion in text. Thread-safe. All values are strings. */
public final class Variables {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_EXPANDED_LENGTH = 1 << 24;
    private static final String ENVIRONMENT_PREFIX = "env:";

    private final Map<String, String> values;

    public Variables() {
        this(Map.of());
    }

    public Variables(Map<String, String> initial) {
        values = new ConcurrentHashMap<>(initial);
    }

    /** The value as it was set, not expanded, or null. The name {@code env:X} reads the environment. */
    public @Nullable String get(String name) {
        String value = values.get(name);
        return value == null && name.startsWith(ENVIRONMENT_PREFIX)
                ? System.getenv(name.substring(ENVIRONMENT_PREFIX.length()))
                : value;
    }

    public String get(String name, String otherwise) {
        String value = get(name);
        return value == null ? otherwise : value;
    }

    /** Whether a switch such as {@code KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL} is on. */
    public boolean isOn(String name) {
        String value = get(name, "").strip();
        return value.equalsIgnoreCase("Y")
                || value.equalsIgnoreCase("YES")
                || value.equalsIgnoreCase("TRUE")
                || value.equals("1");
    }

    /** Whether the user asked, with {@code SAMOVAR_LENIENT}, for Kettle's results where Samovar would be stricter. */
    public boolean isLenient() {
        return isOn("SAMOVAR_LENIENT");
    }

    /** A null value removes the variable. */
    public void set(String name, @Nullable String value) {
        if (value == null) {
            values.remove(name);
        } else {
            values.put(name, value);
        }
    }

    public void setAll(Map<String, String> more) {
        values.putAll(more);
    }

    /** A live, read-only view. */
    public Map<String, String> asMap() {
        return Collections.unmodifiableMap(values);
    }

    public Variables copy() {
        return new Variables(values);
    }

    /** Expands <code>%%X%%</code>, then <code>${X}</code>, then {@code $[hex]}. An undefined variable stays as text. */
    public String expand(String text) {
        if (text.indexOf('$') < 0 && text.indexOf('%') < 0) {
            return text;
        }
        return expandHex(expandNames(text));
    }

    /** Like {@link #expand}, but leaves {@code $[...]} alone, as a JSON path needs. */
    public String expandNames(String text) {
        return substitute(substitute(text, "%%", "%%", 0), "${", "}", 0);
    }

    /**
     * Expands the name of something that will be written, deleted or connected to. An undefined variable is an error
     * there, unless {@linkplain #isLenient lenient}.
     */
    public String expandDefined(String text) {
        String expanded = expand(text);
        Optional<String> undefined = isLenient() ? Optional.empty() : firstReference(expanded);
        if (undefined.isPresent()) {
            // The text is not quoted, because it may hold a password.
            throw new SamovarException(
                    ErrorCode.UNDEFINED_VARIABLE,
                    "The variable " + undefined.get()
                            + " is not defined. Set it in kettle.properties, or declare it as a parameter");
        }
        return expanded;
    }

    /** The name in the first variable reference that an expanded text still holds. */
    public static Optional<String> firstReference(String text) {
        for (String[] marks : new String[][] {{"${", "}"}, {"%%", "%%"}}) {
            int open = text.indexOf(marks[0]);
            int close = open < 0 ? -1 : text.indexOf(marks[1], open + 2);
            if (close > open + 2) {
                return Optional.of(text.substring(open + 2, close));
            }
        }
        return Optional.empty();
    }

    private String substitute(String text, String opening, String closing, int depth) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int open = text.indexOf(opening); open >= 0; open = text.indexOf(opening, done)) {
            int close = text.indexOf(closing, open + opening.length());
            if (close < 0) {
                break;
            }
            String name = text.substring(open + opening.length(), close);
            String value = get(name);
            int end = close + closing.length();
            if (value == null) {
                result.append(text, done, end);
            } else if (depth > MAX_DEPTH || result.length() > MAX_EXPANDED_LENGTH) {
                throw new SamovarException(
                        ErrorCode.LIMIT,
                        "The variable " + name + " refers to itself, is nested more than " + MAX_DEPTH
                                + " deep, or expands to more than " + MAX_EXPANDED_LENGTH + " characters");
            } else {
                result.append(text, done, open).append(substitute(value, opening, closing, depth + 1));
            }
            done = end;
        }
        return done == 0 ? text : result.append(text, done, text.length()).toString();
    }

    private static String expandHex(String text) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int open = text.indexOf("$["); open >= 0; open = text.indexOf("$[", done)) {
            int close = text.indexOf(']', open);
            if (close < 0) {
                break;
            }
            String[] codes = text.substring(open + 2, close).split(",", 0);
            byte[] bytes = new byte[codes.length];
            for (int i = 0; i < codes.length; i++) {
                bytes[i] = hexByte(codes[i]);
            }
            result.append(text, done, open).append(new String(bytes, UTF_8));
            done = close + 1;
        }
        return done == 0 ? text : result.append(text, done, text.length()).toString();
    }

    private static byte hexByte(String code) {
        try {
            return (byte) Integer.parseInt(code, 16);
        } catch (NumberFormatException e) {
            return 0; // As in Kettle.
        }
    }
}
