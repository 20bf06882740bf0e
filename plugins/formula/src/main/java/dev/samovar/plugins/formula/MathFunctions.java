package dev.samovar.plugins.formula;

import static dev.samovar.plugins.formula.FormulaFunction.ANY;
import static dev.samovar.plugins.formula.FormulaFunction.strict;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

final class MathFunctions {
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private final Coercions coerce;

    MathFunctions(Coercions coerce) {
        this.coerce = coerce;
    }

    @Nullable
    FormulaFunction find(String name) {
        // The names that end in A count a text that is no number as 0.
        boolean takesText = name.endsWith("A");
        return switch (name) {
            case "ABS" -> strict(1, 1, a -> a.number(0).abs());
            case "INT" -> strict(1, 1, a -> Decimals.floor(a.number(0)));
            case "MOD" -> strict(2, 2, a -> modulo(a.number(0), a.number(1)));
            case "EVEN" -> strict(1, 1, a -> outwardsTo(0, a.number(0)));
            case "ODD" -> strict(1, 1, a -> outwardsTo(1, a.number(0)));
            case "ISEVEN" -> strict(1, 1, a -> !a.number(0).toBigInteger().testBit(0));
            case "ISODD" -> strict(1, 1, a -> a.number(0).toBigInteger().testBit(0));
            case "VALUE" -> strict(1, 1, a -> a.number(0));
            case "N" -> strict(1, 1, a -> Objects.requireNonNullElse(coerce.numberOrNull(a.get(0)), BigDecimal.ZERO));
            case "PI" -> strict(0, 0, a -> finite(Math.PI));
            case "SQRT" -> real(Math::sqrt);
            case "EXP" -> real(Math::exp);
            case "LN" -> real(Math::log);
            case "LOG10" -> real(Math::log10);
            case "SIN" -> real(Math::sin);
            case "COS" -> real(Math::cos);
            case "ASIN" -> real(Math::asin);
            case "ACOS" -> real(Math::acos);
            case "ATAN" -> real(Math::atan);
            case "ACOSH" -> real(x -> Math.log(x + Math.sqrt(x * x - 1)));
            case "ATAN2" -> strict(2, 2, a -> finite(Math.atan2(a.real(1), a.real(0))));
            case "POWER" -> strict(2, 2, a -> finite(Math.pow(a.real(0), a.real(1))));
            case "SUM", "SUMA" -> strict(1, ANY, a -> fold(numbers(a, takesText), BigDecimal::add));
            case "MAX", "MAXA" -> strict(0, ANY, a -> fold(numbers(a, takesText), BigDecimal::max));
            case "MIN", "MINA" -> strict(0, ANY, a -> fold(numbers(a, takesText), BigDecimal::min));
            case "AVERAGE", "AVERAGEA" -> strict(1, ANY, a -> mean(numbers(a, takesText)));
            case "VAR" -> strict(2, ANY, a -> variance(numbers(a, false)));
            default -> null;
        };
    }

    private static FormulaFunction real(DoubleUnaryOperator function) {
        return strict(1, 1, arguments -> finite(function.applyAsDouble(arguments.real(0))));
    }

    /** As in Kettle, every binary digit of the result counts. */
    private static BigDecimal finite(double result) {
        if (!Double.isFinite(result)) {
            throw new FormulaError("There is no such number");
        }
        return new BigDecimal(result);
    }

    /** The result has the sign of the divisor. */
    private static BigDecimal modulo(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new FormulaError("Division by zero");
        }
        return dividend.subtract(divisor.multiply(dividend.divide(divisor, 0, RoundingMode.FLOOR)));
    }

    private static BigDecimal outwardsTo(int parity, BigDecimal number) {
        BigDecimal size = number.abs().setScale(0, RoundingMode.CEILING);
        BigDecimal rounded = size.remainder(TWO).intValue() == parity ? size : size.add(BigDecimal.ONE);
        return number.signum() < 0 ? rounded.negate() : rounded;
    }

    private List<BigDecimal> numbers(Arguments arguments, boolean takesText) {
        List<BigDecimal> numbers = new ArrayList<>();
        for (Object cell : arguments.cellsFrom(0)) {
            if (cell != null) {
                numbers.add(
                        takesText
                                ? Objects.requireNonNullElse(coerce.numberOrNull(cell), BigDecimal.ZERO)
                                : coerce.number(cell));
            }
        }
        return numbers;
    }

    private static BigDecimal fold(List<BigDecimal> numbers, BinaryOperator<BigDecimal> operation) {
        return numbers.stream().reduce(operation).orElse(BigDecimal.ZERO);
    }

    private static BigDecimal mean(List<BigDecimal> numbers) {
        return Decimals.divide(fold(numbers, BigDecimal::add), BigDecimal.valueOf(numbers.size()));
    }

    /** Of a sample. */
    private static BigDecimal variance(List<BigDecimal> numbers) {
        BigDecimal mean = mean(numbers);
        BigDecimal squares = fold(
                numbers.stream().map(number -> number.subtract(mean).pow(2)).toList(), BigDecimal::add);
        return Decimals.divide(squares, BigDecimal.valueOf(numbers.size() - 1L));
    }
}
