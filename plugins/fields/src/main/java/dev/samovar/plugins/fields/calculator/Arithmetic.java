package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.data.ValueType.BIG_NUMBER;
import static dev.samovar.api.data.ValueType.BOOLEAN;
import static dev.samovar.api.data.ValueType.INTEGER;
import static dev.samovar.api.data.ValueType.NUMBER;
import static dev.samovar.api.data.ValueType.STRING;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/** Calculator's functions on numbers, some of which also join texts. */
final class Arithmetic {
    private static final int MAX_REPEATED_LENGTH = 1 << 28;

    private final Formula formula;

    Arithmetic(Formula formula) {
        this.formula = formula;
    }

    Term bind() {
        Term a = formula.a();
        return switch (formula.operation()) {
            case ADD -> sum(a, formula.b());
            case ADD3 -> sum(a, formula.b(), formula.c());
            case SUBTRACT -> combine('-', a.type().isNumeric() ? numericType(a, formula.b()) : INTEGER, a, formula.b());
            case MULTIPLY -> product(a, formula.b());
            case SQUARE -> product(a, a);
            case DIVIDE -> combine('/', numericType(a, formula.b()), a, formula.b());
            case REMAINDER -> remainder(a, formula.b());
            case PERCENT_1, PERCENT_2, PERCENT_3 -> percent(a, formula.b());
            case COMBINATION_1 -> {
                ValueType type = numericType(a, formula.b(), formula.c());
                yield combine('+', type, a, combine('*', type, formula.b(), formula.c()));
            }
            case COMBINATION_2 -> {
                Term squares = combine(
                        '+', NUMBER, combine('*', NUMBER, a, a), combine('*', NUMBER, formula.b(), formula.b()));
                yield root(squares, numericType(a, formula.b()));
            }
            case SQUARE_ROOT -> root(a, numericType(a));
            case ABS -> absolute(a);
            case ROUND_1 -> round(a, formula.constant(INTEGER, 0L), mode(Rounding.HALF_CEILING));
            case ROUND_2 -> {
                boolean even =
                        formula.environment.variables().get("ROUND_2_MODE", "").equalsIgnoreCase("ROUND_HALF_EVEN");
                yield round(a, formula.b(), mode(even ? Rounding.HALF_EVEN : Rounding.HALF_CEILING));
            }
            case ROUND_STD_1 -> round(a, formula.constant(INTEGER, 0L), mode(Rounding.HALF_UP));
            case ROUND_STD_2 -> round(a, formula.b(), mode(Rounding.HALF_UP));
            case ROUND_CUSTOM_1 -> round(a, formula.constant(INTEGER, 0L), formula.b());
            case ROUND_CUSTOM_2 -> round(a, formula.b(), formula.c());
            case CEIL ->
                a.type() == NUMBER
                        ? formula.apply(NUMBER, (in, row, out) -> out.appendDouble(Math.ceil(in[0].getDouble(row))), a)
                        : round(a, formula.constant(INTEGER, 0L), mode(Rounding.CEILING));
            case FLOOR ->
                a.type() == NUMBER
                        ? formula.apply(NUMBER, (in, row, out) -> out.appendDouble(Math.floor(in[0].getDouble(row))), a)
                        : round(a, formula.constant(INTEGER, 0L), mode(Rounding.FLOOR));
            default -> throw formula.unknownOperation();
        };
    }

    private ValueType numericType(Term... operands) {
        if (!operands[0].type().isNumeric()) {
            throw SamovarException.invalid(
                    "field_a",
                    "of the calculation '" + formula.calculation.name() + "' is of type "
                            + operands[0].type().label() + ", and " + formula.operation() + " needs a number");
        }
        return formula.workingType(operands);
    }

    private Term sum(Term... operands) {
        if (operands[0].type().isText()) {
            return concatenation(operands);
        }
        ValueType type = operands[0].type() == BOOLEAN ? BOOLEAN : numericType(operands);
        Term total = operands[0];
        for (int i = 1; i < operands.length; i++) {
            total = type == BOOLEAN
                    ? formula.apply(
                            BOOLEAN,
                            (in, row, out) -> out.appendBoolean(in[0].getBoolean(row) || in[1].getBoolean(row)),
                            total,
                            formula.as(operands[i], BOOLEAN))
                    : combine('+', type, total, operands[i]);
        }
        return total;
    }

    private Term concatenation(Term... operands) {
        Term[] texts = new Term[operands.length];
        Arrays.setAll(texts, i -> formula.as(operands[i], STRING));
        Utf8Slice slice = new Utf8Slice();
        Utf8Buffer bytes = new Utf8Buffer(64);
        StringBuilder joined = new StringBuilder();
        return formula.apply(
                STRING,
                (in, row, out) -> {
                    if (in[0].prefersUtf8() && in[1].prefersUtf8() && in[in.length - 1].prefersUtf8()) {
                        bytes.clear();
                        for (Column part : in) {
                            part.getUtf8(row, slice);
                            bytes.append(slice.bytes(), slice.start(), slice.end());
                        }
                        out.appendUtf8(bytes.bytes(), 0, bytes.size());
                        return;
                    }
                    joined.setLength(0);
                    for (Column part : in) {
                        joined.append(part.getString(row));
                    }
                    out.appendString(joined.toString());
                },
                texts);
    }

    private Term product(Term a, Term b) {
        if (a.type().isText() && b.type().isNumeric()) {
            return repetition(a, b);
        }
        return b.type().isText() && a.type().isNumeric() ? repetition(b, a) : combine('*', numericType(a, b), a, b);
    }

    private Term repetition(Term text, Term times) {
        return formula.apply(
                STRING,
                (in, row, out) -> {
                    String piece = in[0].getString(row);
                    // Kettle gives a negative count one copy.
                    long count = in[1].getLong(row) < 0 ? 1 : in[1].getLong(row);
                    if (count > MAX_REPEATED_LENGTH / Math.max(1, piece.length())) {
                        throw formula.failure("would give a text of more than " + MAX_REPEATED_LENGTH + " characters");
                    }
                    out.appendString(piece.repeat((int) count));
                },
                formula.as(text, STRING),
                formula.as(times, INTEGER));
    }

    private Term remainder(Term a, Term b) {
        // Unlike the others, this function works in the type of its result.
        ValueType target = formula.calculation.target().type();
        return combine('%', target.isNumeric() ? target : numericType(a, b), a, b);
    }

    private Term percent(Term a, Term b) {
        ValueType type = numericType(a, b);
        Term hundred = formula.constant(INTEGER, 100L);
        if (formula.operation() == Operation.PERCENT_1) {
            return combine('/', type, combine('*', type, hundred, a), b);
        }
        Term share = combine('/', type, combine('*', type, a, b), hundred);
        return combine(formula.operation() == Operation.PERCENT_2 ? '-' : '+', type, a, share);
    }

    private Term root(Term square, ValueType type) {
        Term root = formula.apply(
                NUMBER,
                (in, row, out) -> {
                    if (in[0].getDouble(row) < 0) {
                        throw formula.failure("was given the negative number " + in[0].getDouble(row));
                    }
                    out.appendDouble(Math.sqrt(in[0].getDouble(row)));
                },
                formula.as(square, NUMBER));
        return formula.as(root, type);
    }

    private Term absolute(Term a) {
        return switch (numericType(a)) {
            case NUMBER -> formula.apply(NUMBER, (in, row, out) -> out.appendDouble(Math.abs(in[0].getDouble(row))), a);
            case INTEGER ->
                formula.apply(
                        INTEGER,
                        (in, row, out) ->
                                out.appendLong(integers(in[0].getLong(row) < 0 ? '-' : '+', 0, in[0].getLong(row))),
                        a);
            default ->
                formula.apply(
                        BIG_NUMBER,
                        (in, row, out) -> out.append(in[0].getDecimal(row).abs()),
                        a);
        };
    }

    private Term mode(int mode) {
        return formula.constant(INTEGER, (long) mode);
    }

    private Term round(Term a, Term places, Term mode) {
        ValueType type = numericType(a);
        return formula.apply(
                type,
                (in, row, out) -> {
                    long digits = in[1].getLong(row);
                    long how = in[2].getLong(row);
                    if (how < Rounding.HALF_CEILING
                            || how > Rounding.UNNECESSARY
                            || Math.abs((double) digits) > Rounding.MAX_PLACES) {
                        throw formula.failure("cannot round to " + digits + " places in the mode " + how);
                    }
                    switch (type) {
                        case NUMBER -> out.appendDouble(Rounding.round(in[0].getDouble(row), (int) digits, (int) how));
                        case INTEGER ->
                            out.appendLong(Rounding.round(
                                            BigDecimal.valueOf(in[0].getLong(row)), (int) Math.min(0, digits), (int)
                                                    how)
                                    .longValue());
                        default -> out.append(Rounding.round(in[0].getDecimal(row), (int) digits, (int) how));
                    }
                },
                a,
                formula.as(places, INTEGER),
                formula.as(mode, INTEGER));
    }

    private Term combine(char operator, ValueType type, Term a, Term b) {
        Term left = formula.as(a, type);
        Term right = formula.as(b, type);
        if (type == NUMBER) {
            return new Term(
                    formula.resultField(NUMBER),
                    frame -> numbers(operator, left.evaluate(frame), right.evaluate(frame)));
        }
        if (type == INTEGER) {
            return formula.apply(
                    INTEGER,
                    (in, row, out) -> out.appendLong(integers(operator, in[0].getLong(row), in[1].getLong(row))),
                    left,
                    right);
        }
        MathContext division = divisionContext();
        return formula.apply(
                BIG_NUMBER,
                (in, row, out) ->
                        out.append(decimals(operator, in[0].getDecimal(row), in[1].getDecimal(row), division)),
                left,
                right);
    }

    private static Column numbers(char operator, Column left, Column right) {
        double[] values = new double[left.size()];
        boolean[] nulls = null;
        for (int row = 0; row < values.length; row++) {
            if (left.isNull(row) || right.isNull(row)) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[row] = true;
                continue;
            }
            double a = left.getDouble(row);
            double b = right.getDouble(row);
            values[row] = switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                case '/' -> a / b;
                default -> a % b;
            };
        }
        return Column.ofDoubles(values, nulls, values.length);
    }

    private long integers(char operator, long a, long b) {
        if (b == 0 && (operator == '/' || operator == '%')) {
            throw formula.failure("divides " + a + " by zero");
        }
        try {
            return switch (operator) {
                case '+' -> Math.addExact(a, b);
                case '-' -> Math.subtractExact(a, b);
                case '*' -> Math.multiplyExact(a, b);
                case '/' -> b == -1 ? Math.negateExact(a) : a / b;
                default -> a % b;
            };
        } catch (ArithmeticException e) {
            if (formula.conversions.isLenient()) {
                return decimals(operator, BigDecimal.valueOf(a), BigDecimal.valueOf(b), MathContext.UNLIMITED)
                        .longValue();
            }
            throw formula.failure(
                    "overflows an Integer with " + a + " " + operator + " " + b + ". Use BigNumber fields");
        }
    }

    private BigDecimal decimals(char operator, BigDecimal a, BigDecimal b, MathContext division) {
        if (b.signum() == 0 && (operator == '/' || operator == '%')) {
            throw formula.failure("divides " + a + " by zero");
        }
        return switch (operator) {
            case '+' -> a.add(b);
            case '-' -> a.subtract(b);
            case '*' -> withoutZeroFraction(a.multiply(b));
            case '/' -> withoutZeroFraction(quotient(a, b, division));
            default -> withoutZeroFraction(a.remainder(b));
        };
    }

    private static BigDecimal quotient(BigDecimal a, BigDecimal b, MathContext division) {
        try {
            return a.divide(b, division);
        } catch (ArithmeticException endless) {
            return a.divide(b, MathContext.DECIMAL128);
        }
    }

    private static BigDecimal withoutZeroFraction(BigDecimal value) {
        BigDecimal whole = value.setScale(0, RoundingMode.DOWN);
        return whole.compareTo(value) == 0 ? whole : value;
    }

    private MathContext divisionContext() {
        Variables variables = formula.environment.variables();
        String precision = variables.get("KETTLE_BIGDECIMAL_DIVISION_PRECISION", "");
        String mode = variables.get("KETTLE_BIGDECIMAL_DIVISION_ROUNDING_MODE", "");
        try {
            int digits = precision.isBlank() ? 0 : Math.max(0, Integer.parseInt(precision.strip()));
            return new MathContext(
                    digits,
                    digits == 0 || mode.isBlank() ? RoundingMode.HALF_EVEN : RoundingMode.valueOf(mode.strip()));
        } catch (IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "KETTLE_BIGDECIMAL_DIVISION_PRECISION and KETTLE_BIGDECIMAL_DIVISION_ROUNDING_MODE are '"
                            + precision + "' and '" + mode
                            + "', and must be a number of digits and a mode such as HALF_UP",
                    e);
        }
    }
}
