package dev.samovar.plugins.formula;

import java.math.BigDecimal;
import java.util.Date;
import java.util.Objects;
import java.util.function.BinaryOperator;

final class Operators {
    private final Coercions coerce;

    Operators(Coercions coerce) {
        this.coerce = coerce;
    }

    BinaryOperator<Object> infix(String sign) {
        return switch (sign) {
            case "+" -> (a, b) -> operand(a).add(operand(b));
            case "-" -> (a, b) -> operand(a).subtract(operand(b));
            case "*" -> (a, b) -> operand(a).multiply(operand(b));
            case "/" -> (a, b) -> Decimals.divide(operand(a), operand(b));
            case "^" ->
                (a, b) -> StrictMath.pow(operand(a).doubleValue(), operand(b).doubleValue());
            case "&" -> (a, b) -> coerce.text(a) + coerce.text(b);
            case "=" -> (a, b) -> compare(a, b) == 0;
            case "<>" -> (a, b) -> compare(a, b) != 0;
            case "<" -> (a, b) -> compare(a, b) < 0;
            case "<=" -> (a, b) -> compare(a, b) <= 0;
            case ">" -> (a, b) -> compare(a, b) > 0;
            case ">=" -> (a, b) -> compare(a, b) >= 0;
            default -> throw new IllegalArgumentException(sign);
        };
    }

    Object negate(Object value) {
        return coerce.number(value).negate();
    }

    Object percent(Object value) {
        return Decimals.divide(coerce.number(value), BigDecimal.valueOf(100));
    }

    /** Kettle takes any text that is no number for 0. Here only an empty one is, unless the run is lenient. */
    private BigDecimal operand(Object value) {
        if (value instanceof String text && (text.isEmpty() || coerce.isLenient())) {
            return Objects.requireNonNullElse(coerce.numberOrNull(text), BigDecimal.ZERO);
        }
        return coerce.number(value);
    }

    /** Two texts compare as texts, with case. Any other pair compares as numbers if both can be numbers. */
    int compare(Object left, Object right) {
        if (left instanceof String a && right instanceof String b) {
            return a.compareTo(b);
        }
        if (left instanceof Long a && right instanceof Long b) {
            return a.compareTo(b);
        }
        if (left instanceof Date a
                && right instanceof Date b
                && !(a instanceof java.sql.Time || b instanceof java.sql.Time)) {
            return Long.compare(a.getTime(), b.getTime());
        }
        if ((StoredFlag.plain(left) instanceof Boolean && right instanceof String)
                || (left instanceof String && StoredFlag.plain(right) instanceof Boolean)) {
            return coerce.text(left).compareToIgnoreCase(coerce.text(right));
        }
        BigDecimal a = coerce.numberOrNull(left);
        BigDecimal b = coerce.numberOrNull(right);
        return a != null && b != null ? a.compareTo(b) : coerce.text(left).compareTo(coerce.text(right));
    }
}
