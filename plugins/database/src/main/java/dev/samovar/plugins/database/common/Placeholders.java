package dev.samovar.plugins.database.common;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Failures;
import dev.samovar.library.database.SqlText;
import java.util.List;
import java.util.regex.Pattern;

/** Explains what is wrong with the question marks in a user's SQL. */
public final class Placeholders {
    private Placeholders() {}

    /** {@code advice} says where this step takes its values from. */
    public static void requireCount(String sql, Dialect dialect, int values, String advice) {
        int marks = new SqlText(sql, dialect).aroundPlaceholders().size() - 1;
        if (marks != values) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "The SQL has " + marks + (marks == 1 ? " placeholder" : " placeholders") + " (?) but gets " + values
                            + (values == 1 ? " value. " : " values. ") + advice);
        }
    }

    /** Adds advice to the database's refusal of a placeholder that stands for a table. */
    public static SamovarException explain(SamovarException failure, String sql, Dialect dialect) {
        List<String> pieces = new SqlText(sql, dialect).aroundPlaceholders();
        Pattern beforeTable = Pattern.compile("(?i)\\b(from|join|into|update|table)\\s*$");
        if (!Failures.isRefusal(failure)
                || pieces.stream()
                        .limit(pieces.size() - 1L)
                        .noneMatch(piece -> beforeTable.matcher(piece).find())) {
            return failure;
        }
        return new SamovarException(
                failure.code(),
                failure.getMessage()
                        + ". A placeholder (?) can stand for a value, but not for a table. Name the table with a"
                        + " variable, as in FROM ${TABLE}, and tick \"Replace variables\"; or use Dynamic SQL row",
                failure.getCause());
    }
}
