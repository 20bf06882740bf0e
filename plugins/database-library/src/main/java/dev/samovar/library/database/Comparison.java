package dev.samovar.library.database;

import dev.samovar.api.setting.Codes;

/** How a column is compared with a row's values. */
public enum Comparison {
    @Codes("=")
    EQUAL("$ = ?"),
    /** Also true if both are null. */
    @Codes("= ~NULL")
    EQUAL_OR_BOTH_NULL("$ = ?"),
    @Codes({"<>", "!="})
    DIFFERENT("$ <> ?"),
    @Codes("<")
    LESS("$ < ?"),
    @Codes("<=")
    AT_MOST("$ <= ?"),
    @Codes(">")
    GREATER("$ > ?"),
    @Codes(">=")
    AT_LEAST("$ >= ?"),
    LIKE("$ LIKE ?"),
    @Codes("NOT LIKE")
    NOT_LIKE("$ NOT LIKE ?"),
    ILIKE("$ ILIKE ?"),
    BETWEEN("$ BETWEEN ? AND ?"),
    @Codes("IS NULL")
    IS_NULL("$ IS NULL"),
    @Codes("IS NOT NULL")
    IS_NOT_NULL("$ IS NOT NULL"),
    /** For the start of a period, which may be open. */
    @Codes("IS NULL OR <=")
    NULL_OR_AT_MOST("($ IS NULL OR $ <= ?)"),
    /** For the end of a period, which may be open. */
    @Codes("IS NULL OR >")
    NULL_OR_GREATER("($ IS NULL OR $ > ?)");

    /** The dollar sign stands for the column. */
    final String template;

    Comparison(String template) {
        this.template = template;
    }

    /** How many of a row's values it takes. */
    public int operands() {
        return (int) template.chars().filter(c -> c == '?').count();
    }

    public boolean isEquality() {
        return this == EQUAL || this == EQUAL_OR_BOTH_NULL;
    }
}
