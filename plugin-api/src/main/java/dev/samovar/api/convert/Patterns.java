package dev.samovar.api.convert;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Compiles users' regular expressions. */
public final class Patterns {
    private Patterns() {}

    /** Like {@link Pattern#compile(String, int)}, with an error that a user can act on. */
    public static Pattern compile(String regex, int flags) {
        try {
            return Pattern.compile(regex, flags);
        } catch (PatternSyntaxException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "'" + regex + "' is no regular expression: " + e.getDescription() + " at position "
                            + (e.getIndex() + 1),
                    e);
        }
    }
}
