package dev.samovar.plugins.formula;

import org.jspecify.annotations.Nullable;

/** A function of the formula language. */
record FormulaFunction(int fewest, int most, Body body, boolean lazy) {
    static final int ANY = Integer.MAX_VALUE;

    @FunctionalInterface
    interface Body {
        @Nullable
        Object apply(Arguments arguments);
    }

    /** One whose arguments are all evaluated first, and which gives null if one of them is null. */
    static FormulaFunction strict(int fewest, int most, Body body) {
        return new FormulaFunction(fewest, most, body, false);
    }

    /** One that evaluates the arguments that it needs, with {@link Arguments#evaluate}. */
    static FormulaFunction lazy(int fewest, int most, Body body) {
        return new FormulaFunction(fewest, most, body, true);
    }
}
