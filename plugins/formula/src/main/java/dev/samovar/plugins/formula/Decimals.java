package dev.samovar.plugins.formula;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Formulas compute in decimal, as Kettle's do, so that 0.1 + 0.2 is 0.3. */
final class Decimals {
    /** The decimals that a quotient keeps. */
    static final int SCALE = 40;

    /** The decimals that a result keeps: fewer, so that 1 / 3 * 3 is 1. */
    private static final int RESULT_SCALE = SCALE - 6;

    private static final int SHORT_SCALE = 8;
    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};

    private Decimals() {}

    /** The same as {@code new BigDecimal(number.toString())}, without the text for numbers of few digits. */
    static BigDecimal of(Number number) {
        if (number instanceof BigDecimal exact) {
            return exact;
        }
        if (!(number instanceof Double boxed)) {
            return BigDecimal.valueOf(number.longValue());
        }
        double value = boxed;
        if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) {
            for (int scale = 1; scale < POWERS.length; scale++) {
                double digits = Math.rint(value * POWERS[scale]);
                if (digits / POWERS[scale] == value) {
                    return BigDecimal.valueOf((long) digits, scale);
                }
            }
        }
        if (!Double.isFinite(value)) {
            throw new FormulaError("A value is " + (Double.isNaN(value) ? "not a number" : "infinite"));
        }
        return BigDecimal.valueOf(value);
    }

    static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new FormulaError("Division by zero");
        }
        // Most quotients either end early or never, and stripping forty zeros is slow.
        BigDecimal brief = dividend.divide(divisor, SHORT_SCALE, RoundingMode.DOWN);
        return withoutZeros(
                brief.multiply(divisor).compareTo(dividend) == 0
                        ? brief
                        : dividend.divide(divisor, SCALE, RoundingMode.HALF_UP));
    }

    private static BigDecimal withoutZeros(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped;
    }

    /** Takes off what rounded quotients have left in the last places. */
    static BigDecimal tidy(BigDecimal number) {
        return number.scale() <= RESULT_SCALE
                ? number
                : withoutZeros(number.setScale(RESULT_SCALE, RoundingMode.HALF_UP));
    }

    static BigDecimal floor(BigDecimal number) {
        return tidy(number).setScale(0, RoundingMode.FLOOR);
    }
}
