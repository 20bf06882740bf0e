package dev.samovar.plugins.java;

import dev.samovar.library.kettle.CodePlace;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's text made into a whole source file. No line break is added before or within it, so a line of the file is
 * the same line of the user's text.
 *
 * @param tab what the user knows the text by
 */
record JavaSource(String tab, String className, String userText, String file) {
    private static final Pattern IMPORT_OR_COMMENT =
            Pattern.compile("\\s*+(?://[^\\r\\n]*+|/\\*(?s:.*?)\\*/|(import\\s[^;]*+;[\\s;]*?)|;)");

    /** Puts {@code opening} after the imports that the text starts with, and {@code closing} at its end. */
    static JavaSource wrap(
            String tab, String className, String userText, String imports, String opening, String closing) {
        int body = 0;
        Matcher next = IMPORT_OR_COMMENT.matcher(userText);
        for (int at = 0; next.region(at, userText.length()).lookingAt(); at = next.end()) {
            body = next.group(1) == null ? body : next.end();
        }
        return new JavaSource(
                tab,
                className,
                userText,
                imports + userText.substring(0, body) + opening + userText.substring(body) + "\n" + closing);
    }

    /** A line past the end is in the code that closes the text, where an unbalanced bracket shows. */
    CodePlace place(int line) {
        return new CodePlace(tab, userText, (int)
                Math.min(line, userText.stripTrailing().lines().count()));
    }
}
