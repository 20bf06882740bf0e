package dev.samovar.plugins.strings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces all matches of a pattern. A text in which no match can start is neither decoded nor searched. */
final class Replacer implements TextEdit {
    private final Matcher matcher;
    private final MatchStarts starts;
    private final String replacement;

    Replacer(Pattern pattern, String replacement) {
        matcher = pattern.matcher("");
        starts = new MatchStarts(pattern);
        this.replacement = replacement;
    }

    @Override
    public String apply(String text) {
        return replace(matcher, text, 0, replacement);
    }

    @Override
    public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
        int first = starts.first(bytes, start, end);
        if (first < 0) {
            out.append(bytes, start, end);
            return true;
        }
        if (!Utf8.isAscii(bytes, start, end)) {
            return false;
        }
        out.append(replace(matcher, new String(bytes, start, end - start, ISO_8859_1), first - start, replacement));
        return true;
    }

    /** Like {@link Matcher#replaceAll}, for a text that has no match before {@code from}. */
    static String replace(Matcher matcher, String text, int from, String replacement) {
        if (!matcher.reset(text).find(from)) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length() + 16);
        try {
            do {
                matcher.appendReplacement(result, replacement);
            } while (matcher.find());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA,
                    "The replacement '" + replacement + "' is malformed (" + e.getMessage()
                            + "). Put a backslash before a $ or a backslash that is meant as such",
                    e);
        }
        return matcher.appendTail(result).toString();
    }
}
