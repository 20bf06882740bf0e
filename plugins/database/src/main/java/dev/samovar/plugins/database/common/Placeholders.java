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
    private static final String NOT_FOR_TABLES =
            "A placeholder (?) can stand for a value, but not for a table. Name the table with a"
                    + " variable, as in FROM ${TABLE}, and tick \"Replace variables\"; or use Dynamic SQL row";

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
        return Failures.isRefusal(failure) && standsForTable(sql, dialect)
                ? new SamovarException(failure.code(), failure.getMessage() + ". " + NOT_FOR_TABLES, failure.getCause())
                : failure;
    }

    /** For {@code samovar check}, which has no database to refuse it. */
    public static void refuseForTable(String sql, Dialect dialect) {
        if (standsForTable(sql, dialect)) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, NOT_FOR_TABLES);
        }
    }

    private static boolean standsForTable(String sql, Dialect dialect) {
        List<String> pieces = new SqlText(new SqlText(sql, dialect).withoutComments(), dialect).aroundPlaceholders();
        Pattern beforeTable = Pattern.compile("(?i)\\b(from|join|into|update|table)\\s*$");
        // As in EXTRACT(YEAR FROM ?) and IS DISTINCT FROM ?, where a value does follow.
        Pattern beforeValue = Pattern.compile(
                "(?is)(\\bdistinct\\s+|\\b(extract|substring|trim|overlay)\\s*\\(((?!\\bselect\\b).){0,200})from\\s*$");
        StringBuilder before = new StringBuilder();
        for (String piece : pieces.subList(0, pieces.size() - 1)) {
            before.append(piece).delete(0, Math.max(0, before.length() - 300));
            if (beforeTable.matcher(before).find()
                    && !beforeValue.matcher(before).find()) {
                return true;
            }
            before.append('?');
        }
        return false;
    }
}
