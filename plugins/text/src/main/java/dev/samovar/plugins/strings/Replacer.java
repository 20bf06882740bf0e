package dev.samovar.plugins.strings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces all matches of a pattern. A text in which no match can start is neither decoded nor searched. */
final class Replacer implements TextEdit {
    private final Matcher matcher;
    private final MatchStarts starts;
    private final String replacement;
    /** The replacement as texts with a group between each two, or null if it takes more to understand. */
    private final @Nullable Template template;

    private record Template(byte[][] texts, int[] groups) {
        static @Nullable Template parse(String replacement, int groupCount) {
            List<byte[]> texts = new ArrayList<>();
            int[] groups = new int[replacement.length()];
            StringBuilder text = new StringBuilder();
            int i = 0;
            while (i < replacement.length()) {
                char c = replacement.charAt(i++);
                if (c != '$' && c != '\\') {
                    text.append(c);
                } else if (c == '\\' && i < replacement.length()) {
                    text.append(replacement.charAt(i++));
                } else {
                    int group = digitAt(replacement, i++);
                    if (group < 0 || group > groupCount || digitAt(replacement, i) >= 0) {
                        return null;
                    }
                    groups[texts.size()] = group;
                    texts.add(text.toString().getBytes(UTF_8));
                    text.setLength(0);
                }
            }
            texts.add(text.toString().getBytes(UTF_8));
            return new Template(texts.toArray(new byte[0][]), Arrays.copyOf(groups, texts.size() - 1));
        }

        private static int digitAt(String text, int position) {
            return position < text.length() ? "0123456789".indexOf(text.charAt(position)) : -1;
        }

        /** @param start where in {@code bytes} the matcher's text, which is ASCII, starts */
        void append(Matcher match, byte[] bytes, int start, Utf8Buffer out) {
            out.append(texts[0]);
            for (int i = 0; i < groups.length; i++) {
                if (match.start(groups[i]) >= 0) {
                    out.append(bytes, start + match.start(groups[i]), start + match.end(groups[i]));
                }
                out.append(texts[i + 1]);
            }
        }
    }

    Replacer(Pattern pattern, String replacement) {
        matcher = pattern.matcher("").useTransparentBounds(true).useAnchoringBounds(false);
        starts = new MatchStarts(pattern);
        this.replacement = replacement;
        template = starts.isSelective() ? Template.parse(replacement, matcher.groupCount()) : null;
    }

    @Override
    public String apply(String text) {
        return replace(matcher, text, replacement);
    }

    @Override
    public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
        int first = starts.first(bytes, start, end);
        if (first < 0) {
            out.append(bytes, start, end);
            return true;
        }
        return template != null
                && Utf8.isAscii(bytes, start, end)
                && appendReplaced(template, bytes, start, first, end, out);
    }

    private boolean appendReplaced(Template parts, byte[] bytes, int start, int first, int end, Utf8Buffer out) {
        int size = out.size();
        matcher.reset(new String(bytes, start, end - start, ISO_8859_1));
        int copied = start;
        int at = first;
        while (at >= 0) {
            int next = at + 1;
            if (matcher.region(at - start, end - start).lookingAt()) {
                next = start + matcher.end();
                if (next == at) {
                    // Where to go on after an empty match is best left to the matcher.
                    out.setSize(size);
                    return false;
                }
                out.append(bytes, copied, at);
                parts.append(matcher, bytes, start, out);
                copied = next;
            }
            at = starts.first(bytes, next, end);
        }
        out.append(bytes, copied, end);
        return true;
    }

    /** Like {@link Matcher#replaceAll}, with an error that a user can act on. */
    static String replace(Matcher matcher, String text, String replacement) {
        if (!matcher.reset(text).find()) {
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
