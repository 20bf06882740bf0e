package dev.samovar.plugins.formula;

/** An error value, which fails the row unless ISERROR or ISERR asks for it. */
final class FormulaError extends RuntimeException {
    private static final long serialVersionUID = 1;

    FormulaError(String message) {
        super(message, null, false, false);
    }
}
