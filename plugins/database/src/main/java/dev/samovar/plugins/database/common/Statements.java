package dev.samovar.plugins.database.common;

import java.util.regex.Pattern;

/** Tells what a user's SQL may do, without a database. */
public final class Statements {
    private Statements() {}

    /** Whether it is plainly one query. In doubt it is not, and a function that it calls is taken on trust. */
    public static boolean onlyReads(String sql) {
        String code =
                sql.replaceAll("(?s)'[^']*+'|--[^\\r\\n]*+|/\\*.*?\\*/", " ").strip();
        return code.matches("(?is)[(\\s]*+(select|with|values|show)\\b[^;]*+[;\\s]*+")
                && !Pattern.compile("(?i)\\b(insert|update|delete|merge|into|nextval|setval|next\\s+value)\\b")
                        .matcher(code)
                        .find();
    }
}
