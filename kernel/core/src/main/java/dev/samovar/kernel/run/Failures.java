package dev.samovar.kernel.run;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Puts whatever a plugin throws into words for the user. */
public final class Failures {
    private Failures() {}

    public static SamovarException explain(Throwable thrown) {
        if (thrown instanceof SamovarException explained) {
            return explained;
        }
        if (thrown instanceof UncheckedIOException io) {
            return SamovarException.io("read or write a file", requireNonNull(io.getCause()));
        }
        if (thrown instanceof NoClassDefFoundError
                && !String.valueOf(thrown.getMessage()).contains(" ")) {
            return new SamovarException(
                    ErrorCode.MISSING_CLASS,
                    "The class " + String.valueOf(thrown.getMessage()).replace('/', '.')
                            + " is missing. Put the jar that holds it in Samovar's lib folder, or in the plugin's own folder",
                    thrown);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new SamovarException(
                    ErrorCode.LIMIT,
                    "Out of memory (" + thrown.getMessage()
                            + "). Give Java more with PENTAHO_DI_JAVA_OPTIONS, such as -Xmx4g",
                    thrown);
        }
        if (thrown instanceof StackOverflowError
                && Arrays.stream(thrown.getStackTrace())
                        .limit(20)
                        .anyMatch(frame -> frame.getClassName().startsWith("java.util.regex."))) {
            return new SamovarException(
                    ErrorCode.LIMIT,
                    "A regular expression repeats a group too often for this long a text. Use a class, as in [ab]*, or a possessive group, as in (?:a|b)*+",
                    thrown);
        }
        Throwable root =
                thrown instanceof ExceptionInInitializerError && thrown.getCause() != null ? thrown.getCause() : thrown;
        StackTraceElement[] stack = root.getStackTrace();
        return new SamovarException(
                ErrorCode.PLUGIN_FAILURE,
                "Unexpected " + root + (stack.length == 0 ? "" : " in " + stack[0])
                        + ". The log level Debug shows more",
                thrown);
    }
}
