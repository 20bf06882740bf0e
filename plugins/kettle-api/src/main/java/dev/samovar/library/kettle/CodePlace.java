package dev.samovar.library.kettle;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line of the user's own text, and how a failure there is told.
 *
 * @param tab the name of the tab, or whatever else the user knows the text by
 * @param line counted from 1, or 0 if it is not known
 */
public record CodePlace(String tab, String source, int line) {
    private static final int QUOTED_LENGTH = 200;
    private static final int MAX_CAUSES = 10;
    private static final String KETTLE_PACKAGE = "org.pentaho.di.";

    /** {@code row} counts from 1, and is 0 where no row is concerned. */
    public SamovarException failure(ErrorCode code, String problem, long row, @Nullable Throwable cause) {
        String quoted = line < 1
                ? ""
                : source.lines().skip(line - 1L).findFirst().orElse("").strip();
        if (quoted.length() > QUOTED_LENGTH) {
            quoted = quoted.substring(0, QUOTED_LENGTH) + "...";
        }
        return new SamovarException(
                code,
                tab + (quoted.isEmpty() ? "" : ", line " + line) + (row > 0 ? ", row " + row : "") + ": " + problem
                        + (quoted.isEmpty() ? "" : "\n    " + quoted),
                cause);
    }

    public SamovarException missingClass(String name, long row, @Nullable Throwable cause) {
        return name.startsWith(KETTLE_PACKAGE)
                ? failure(ErrorCode.UNSUPPORTED_SETTING, "Samovar does not provide Kettle's class " + name, row, cause)
                : failure(
                        ErrorCode.MISSING_CLASS,
                        "The class " + name + " was not found. Put its jar in Samovar's lib/ or plugins/ folder",
                        row,
                        cause);
    }

    /** Whether the failure would strike any row, so that an error hop must not take it for a bad one. */
    public static boolean isSetupFault(SamovarException failure) {
        return failure.code() == ErrorCode.MISSING_CLASS || failure.code() == ErrorCode.UNSUPPORTED_SETTING;
    }

    /** Explains what Java code threw. A stop that the code has wrapped is thrown on. */
    public SamovarException explain(Throwable thrown, long row) {
        List<String> messages = new ArrayList<>();
        ErrorCode code = ErrorCode.SCRIPT;
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            String message = Objects.toString(cause.getMessage(), "").strip();
            if (cause instanceof RunStopped stopped) {
                throw stopped;
            }
            if (cause instanceof ClassNotFoundException) {
                return missingClass(message.split(" ", 2)[0], row, thrown);
            }
            if (cause instanceof LinkageError && message.contains(KETTLE_PACKAGE) && cause.getCause() == null) {
                return failure(
                        ErrorCode.UNSUPPORTED_SETTING, "Samovar does not provide Kettle's " + message, row, thrown);
            }
            if (cause instanceof SamovarException known) {
                code = known.code();
                messages.removeIf(message::equals);
                messages.add(message);
                break;
            }
            boolean onlyWraps = cause.getCause() != null
                    && (message.isEmpty()
                            || message.equals(cause.getCause().toString().strip()));
            if (!onlyWraps) {
                boolean speaksForItself = cause.getClass().getName().startsWith(KETTLE_PACKAGE) && !message.isEmpty();
                messages.add(speaksForItself ? message : cause.toString());
            }
        }
        return failure(code, String.join(": ", messages), row, thrown);
    }
}
