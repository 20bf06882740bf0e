package dev.samovar.api.error;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can act on. The message is a plain sentence that names the cause: the field, value, line or
 * setting. The engine puts the file and step in front and logs it once, so plugins throw and do not log.
 */
public final class SamovarException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String setting;

    public SamovarException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public SamovarException(ErrorCode code, String message, @Nullable Throwable cause) {
        this(code, message, cause, "");
    }

    private SamovarException(ErrorCode code, String message, @Nullable Throwable cause, String setting) {
        super(message, cause);
        this.code = code;
        this.setting = setting;
    }

    /** Refuses a setting by its XML name, and says why or what to do instead. */
    public static SamovarException unsupported(String setting, String advice) {
        return new SamovarException(
                ErrorCode.UNSUPPORTED_SETTING,
                "The setting <" + setting + "> is not supported: " + advice,
                null,
                setting);
    }

    public static SamovarException invalid(String setting, String problem) {
        return new SamovarException(
                ErrorCode.INVALID_SETTING, "The setting <" + setting + "> " + problem, null, setting);
    }

    /** Explains a failed file operation; {@code action} reads like "read /data/orders.csv". */
    public static SamovarException io(String action, IOException cause) {
        ErrorCode code = cause instanceof NoSuchFileException ? ErrorCode.MISSING_FILE : ErrorCode.IO;
        return new SamovarException(code, "Cannot " + action + ": " + reason(cause), cause);
    }

    // The JDK puts only the path in the message of these, and the reason in the class name.
    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " is in the way";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }

    public ErrorCode code() {
        return code;
    }

    /** The XML path of the setting that is at fault, or "". */
    public String setting() {
        return setting;
    }

    public SamovarException about(String settingPath) {
        return new SamovarException(code, getMessage(), getCause(), settingPath);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** The same failure with a place in front, such as "orders.csv, line 12". */
    public SamovarException at(String place) {
        return new SamovarException(code, place + ": " + getMessage(), this, setting);
    }
}
