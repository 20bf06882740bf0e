package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Set;

/** Puts what a driver throws into words, and tells what kind of failure it is. */
public final class Failures {
    private static final int LONGEST_TEXT = 600;

    private static final int MYSQL_LOCK_TIMEOUT = 1205;
    /** No code at all, and SQLite's for a value that is too big, breaks a constraint or has the wrong type. */
    private static final Set<Integer> STATELESS_VALUE_CODES = Set.of(0, 18, 19, 20);

    private Failures() {}

    /** Whether the database refused a statement, so that the connection and its transaction can go on. */
    public static boolean isRefusal(SamovarException failure) {
        return failure.getCause() instanceof SQLException cause
                && !isLostConnection(cause)
                // 40: the transaction was rolled back. 53, 58: the server is out of resources.
                && !hasState(cause, "40", "53", "58");
    }

    /** Whether the database refused particular values, so that the same statement may work for other rows. */
    public static boolean isAboutValues(SamovarException failure) {
        return isRefusal(failure)
                && failure.getCause() instanceof SQLException cause
                // Wrong names, missing rights, read-only transactions, and locks that were waited for in vain.
                && !hasState(cause, "42", "3F", "25", "55", "HYT")
                && !(hasState(cause, "HY000") && cause.getErrorCode() == MYSQL_LOCK_TIMEOUT)
                && (cause.getSQLState() != null || STATELESS_VALUE_CODES.contains(cause.getErrorCode()));
    }

    static SamovarException explain(String action, String connection, SQLException thrown) {
        // A batch's own message quotes its whole statement; the reason is in the next exception.
        SQLException cause = thrown instanceof BatchUpdateException && thrown.getNextException() != null
                ? thrown.getNextException()
                : thrown;
        String reason = shorten(String.valueOf(cause.getMessage()).replaceFirst("(?s); SQL statement:.*", ""));
        String lost = isLostConnection(cause) ? "the connection '" + connection + "' was lost: " : "";
        return new SamovarException(ErrorCode.DATABASE, "Cannot " + shorten(action) + ": " + lost + reason, cause);
    }

    static String withoutPasswords(String text) {
        return text.replaceAll("(?i)(password|pwd|secret|identified\\s+by)(\\s*=?\\s*)('[^']*'|\"[^\"]*\")", "$1$2***")
                .replaceAll("(?i)(password|pwd|secret)=[^&;\\s]+", "$1=***")
                .replaceAll("(//[^/:@\\s]+:)[^/@\\s]+@", "$1***@");
    }

    private static String shorten(String text) {
        String line = withoutPasswords(text).strip().replaceAll("\\s+", " ");
        return line.length() > LONGEST_TEXT ? line.substring(0, LONGEST_TEXT) + "..." : line;
    }

    private static boolean isLostConnection(SQLException cause) {
        return hasState(cause, "08", "57P")
                || cause instanceof java.sql.SQLNonTransientConnectionException
                || cause instanceof java.sql.SQLRecoverableException;
    }

    private static boolean hasState(SQLException cause, String... classes) {
        String state = cause.getSQLState();
        return state != null && Arrays.stream(classes).anyMatch(state::startsWith);
    }
}
