package dev.samovar.kernel.check;

import dev.samovar.api.error.ErrorCode;
import java.util.Locale;

/**
 * One thing that a check has to say about a file.
 *
 * @param code an {@link ErrorCode}'s name, or one of the constants here
 * @param step the step or job entry, or "" for the whole file
 * @param line 0 if there is none
 * @param subject what it is about, for counting and grouping: the missing type, the setting, the variable; or ""
 */
public record Finding(Severity severity, String code, String step, int line, String message, String subject) {
    public static final String UNDECLARED_PARAMETER = "UNDECLARED_PARAMETER";
    public static final String VARIABLE_SET_AND_READ = "VARIABLE_SET_AND_READ";
    public static final String UNSORTED_INPUT = "UNSORTED_INPUT";
    public static final String LIKELY_MISTAKE = "LIKELY_MISTAKE";
    public static final String DIFFERS_FROM_KETTLE = "DIFFERS_FROM_KETTLE";

    public enum Severity {
        /** A run fails here. */
        ERROR,
        /** A run may fail here, or do what its author did not mean. */
        WARNING,
        NOTE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean is(ErrorCode kind) {
        return code.equals(kind.name());
    }

    /** Whether the gap is Samovar's, and not something that the file's author or machine has to supply. */
    public boolean blocksSupport() {
        return is(ErrorCode.MISSING_PLUGIN) || is(ErrorCode.UNSUPPORTED_SETTING) || is(ErrorCode.PLUGIN_FAILURE);
    }

    Finding softened(Severity milder, String because) {
        return new Finding(milder, code, step, line, message + ". " + because, subject);
    }
}
