package dev.samovar.plugins.fields.calculator;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds in decimal. The modes have the numbers that users give to Calculator: {@link BigDecimal}'s, and -1. */
final class Rounding {
    static final int HALF_CEILING = -1;
    static final int CEILING = 2;
    static final int FLOOR = 3;
    static final int HALF_UP = 4;
    static final int HALF_EVEN = 6;
    static final int UNNECESSARY = 7;
    static final int MAX_PLACES = 10_000;

    private static final double[] POWERS = {1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};

    private Rounding() {}

    static BigDecimal round(BigDecimal value, int places, int mode) {
        return switch (mode) {
            case UNNECESSARY -> value;
            case HALF_CEILING ->
                value.setScale(places, value.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP);
            default -> value.setScale(places, RoundingMode.valueOf(mode));
        };
    }

    /** Rounds the number as it prints, so that 2.675 is a tie although its binary value is not. */
    static double round(double value, int places, int mode) {
        boolean toNearest = mode == HALF_CEILING || (mode >= HALF_UP && mode <= HALF_EVEN);
        if (toNearest && places >= 0 && places < POWERS.length) {
            double scaled = value * POWERS[places];
            double nearest = Math.rint(scaled);
            // Away from a tie, the error of the product cannot change the outcome.
            if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
                return nearest / POWERS[places] + 0.0;
            }
        }
        return Double.isFinite(value)
                ? round(BigDecimal.valueOf(value), places, mode).doubleValue()
                : value;
    }
}
