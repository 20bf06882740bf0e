package dev.samovar.api.convert;

import dev.samovar.api.data.Trim;
import org.jspecify.annotations.Nullable;

/**
 * What Kettle does to a text before it converts it, in steps that have "Null if" and "Default" settings.
 *
 * @param spaces which ends lose their spaces, though no other white space
 */
record NullRules(String nullIf, String ifNull, Trim spaces) {
    /** False if the rules are sure to leave this text, which is not empty, as it is. */
    boolean mayChange(byte[] bytes, int start, int end) {
        byte first = bytes[start];
        if (Utf8.trimStart(Trim.LEFT, bytes, start, end) != start || (spaces.right() && bytes[end - 1] == ' ')) {
            return true;
        }
        return !nullIf.isEmpty()
                && (first < 0 || nullIf.charAt(0) >= 0x80 || (first | 0x20) == (nullIf.charAt(0) | 0x20));
    }

    @Nullable
    String apply(@Nullable String given, boolean toText, Conversions conversions) {
        String text = given;
        if (!ifNull.isEmpty() && (text == null || text.isEmpty() || isNullText(text))) {
            text = ifNull;
        }
        if (text == null) {
            return toText && conversions.nullBecomesEmpty() ? "" : null;
        }
        if (nullIf.isEmpty() ? text.isBlank() && !conversions.keepsBlankText() : isNullText(text)) {
            return toText ? "" : null;
        }
        int start = 0;
        int end = text.length();
        while (spaces.left() && start < end && text.charAt(start) == ' ') {
            start++;
        }
        while (spaces.right() && end > start && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(start, end);
    }

    /** The null text in any case, with any number of spaces after it. */
    private boolean isNullText(String text) {
        if (!text.regionMatches(true, 0, nullIf, 0, nullIf.length())) {
            return false;
        }
        for (int i = nullIf.length(); i < text.length(); i++) {
            if (text.charAt(i) != ' ') {
                return false;
            }
        }
        return true;
    }
}
