package org.pentaho.di.compatibility;

import dev.samovar.api.data.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Date;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleValueException;

/** The operations of a {@link Value} on numbers and truth values. Each changes the value, and returns it. */
public abstract class ValueArithmetic extends ValueState {
    ValueArithmetic(@Nullable String name) {
        super(name);
    }

    final Value become(ValueType type, @Nullable Object value) {
        hold(type, value);
        return (Value) this;
    }

    final void require(boolean fits, String function, String kind) throws KettleValueException {
        if (!fits) {
            throw new KettleValueException(
                    function + " needs " + kind + ", and '" + getName() + "' is of type " + getTypeDesc());
        }
    }

    private Value calculate(String function, DoubleUnaryOperator operation) throws KettleValueException {
        if (isNull()) {
            return (Value) this;
        }
        require(isNumeric(), function, "a number");
        return become(ValueType.NUMBER, operation.applyAsDouble(getNumber()));
    }

    /** The other operand takes this one's type. */
    private Value combine(
            Value other,
            BinaryOperator<BigDecimal> exact,
            java.util.function.LongBinaryOperator whole,
            java.util.function.DoubleBinaryOperator floating) {
        if (isBigNumber()) {
            return become(ValueType.BIG_NUMBER, exact.apply(exactOf(this), exactOf(other)));
        }
        return isInteger()
                ? become(ValueType.INTEGER, whole.applyAsLong(getInteger(), other.getInteger()))
                : become(ValueType.NUMBER, floating.applyAsDouble(getNumber(), other.getNumber()));
    }

    private static BigDecimal exactOf(ValueState value) {
        return Objects.requireNonNullElse(value.getBigNumber(), BigDecimal.ZERO);
    }

    public Value plus(Value other) {
        if (isString()) {
            return become(ValueType.STRING, getString() + other.getString());
        }
        if (isBoolean()) {
            return bool_or(other);
        }
        return isNumeric() ? combine(other, BigDecimal::add, Math::addExact, Double::sum) : (Value) this;
    }

    public Value plus(double other) {
        return plus(new Value(null, other));
    }

    public Value minus(Value other) throws KettleValueException {
        require(isNumeric(), "minus", "a number");
        return isNull() ? (Value) this : combine(other, BigDecimal::subtract, Math::subtractExact, (a, b) -> a - b);
    }

    public Value minus(double other) throws KettleValueException {
        return minus(new Value(null, other));
    }

    public Value divide(Value other) throws KettleValueException {
        if (isNull() || other.isNull()) {
            setNull();
            return (Value) this;
        }
        require(isNumeric(), "divide", "a number");
        return combine(other, (a, b) -> a.divide(b, RoundingMode.HALF_UP), (a, b) -> a / b, (a, b) -> a / b);
    }

    public Value divide(double other) throws KettleValueException {
        return divide(new Value(null, other));
    }

    /** The result has the wider of the two types. A text times a number is that text repeated. */
    public Value multiply(Value other) throws KettleValueException {
        if (isNull() || other.isNull()) {
            setNull();
            return (Value) this;
        }
        if (isString() != other.isString()) {
            ValueState text = isString() ? this : other;
            long times = isString() ? other.getInteger() : getInteger();
            return become(ValueType.STRING, Const.nullToEmpty(text.getString()).repeat(Math.toIntExact(times)));
        }
        require(isNumeric(), "multiply", "a number");
        if (other.isBigNumber() || (other.isNumber() && isInteger())) {
            setType(other.getType());
        }
        return combine(other, BigDecimal::multiply, Math::multiplyExact, (a, b) -> a * b);
    }

    public Value multiply(double other) throws KettleValueException {
        return multiply(new Value(null, other));
    }

    public Value abs() throws KettleValueException {
        require(isNull() || isNumeric(), "abs", "a number");
        return isNull()
                ? (Value) this
                : combine((Value) this, (a, b) -> a.abs(), (a, b) -> Math.absExact(a), (a, b) -> Math.abs(a));
    }

    public Value sign() throws KettleValueException {
        int type = getType();
        calculate("sign", Math::signum).setType(type);
        return (Value) this;
    }

    public Value acos() throws KettleValueException {
        return calculate("acos", Math::acos);
    }

    public Value asin() throws KettleValueException {
        return calculate("asin", Math::asin);
    }

    public Value atan() throws KettleValueException {
        return calculate("atan", Math::atan);
    }

    public Value atan2(double x) throws KettleValueException {
        return calculate("atan2", y -> Math.atan2(y, x));
    }

    public Value atan2(Value x) throws KettleValueException {
        return atan2(x.getNumber());
    }

    public Value cos() throws KettleValueException {
        return calculate("cos", Math::cos);
    }

    public Value sin() throws KettleValueException {
        return calculate("sin", Math::sin);
    }

    public Value tan() throws KettleValueException {
        return calculate("tan", Math::tan);
    }

    public Value exp() throws KettleValueException {
        return calculate("exp", Math::exp);
    }

    public Value log() throws KettleValueException {
        return calculate("log", Math::log);
    }

    public Value sqrt() throws KettleValueException {
        return calculate("sqrt", Math::sqrt);
    }

    public Value ceil() throws KettleValueException {
        return calculate("ceil", Math::ceil);
    }

    public Value floor() throws KettleValueException {
        return calculate("floor", Math::floor);
    }

    public Value mod(double divisor) throws KettleValueException {
        return calculate("mod", n -> n - divisor * Math.floor(n / divisor));
    }

    public Value mod(Value divisor) throws KettleValueException {
        return mod(divisor.getNumber());
    }

    public Value power(double exponent) throws KettleValueException {
        return calculate("power", n -> Math.pow(n, exponent));
    }

    public Value power(Value exponent) throws KettleValueException {
        return power(exponent.getNumber());
    }

    public Value round() throws KettleValueException {
        return calculate("round", n -> (double) Math.round(n));
    }

    public Value round(int places) throws KettleValueException {
        return isBigNumber() && !isNull()
                ? become(ValueType.BIG_NUMBER, exactOf(this).setScale(places, RoundingMode.HALF_EVEN))
                : calculate("round", n -> Const.round(n, places));
    }

    final Value floorAt(int places) throws KettleValueException {
        if (isNull() || isInteger()) {
            return (Value) this;
        }
        require(isNumeric(), "trunc", "a number or a date");
        BigDecimal cut = exactOf(this).setScale(places, RoundingMode.FLOOR);
        return isBigNumber() ? become(ValueType.BIG_NUMBER, cut) : become(ValueType.NUMBER, cut.doubleValue());
    }

    public Value e() {
        return become(ValueType.NUMBER, Math.E);
    }

    public Value pi() {
        return become(ValueType.NUMBER, Math.PI);
    }

    public Value and(Value other) {
        return become(ValueType.INTEGER, getInteger() & other.getInteger());
    }

    public Value or(Value other) {
        return become(ValueType.INTEGER, getInteger() | other.getInteger());
    }

    public Value xor(Value other) {
        return become(ValueType.INTEGER, getInteger() ^ other.getInteger());
    }

    public Value bool_and(Value other) {
        return become(ValueType.BOOLEAN, getBoolean() && other.getBoolean());
    }

    public Value bool_or(Value other) {
        return become(ValueType.BOOLEAN, getBoolean() || other.getBoolean());
    }

    public Value bool_xor(Value other) {
        return become(ValueType.BOOLEAN, getBoolean() != other.getBoolean());
    }

    public Value bool_not() {
        return become(ValueType.BOOLEAN, !getBoolean());
    }

    public int compare(Value other) {
        return compare(other, true);
    }

    /** By this value's type. Nulls and empty texts come first, and trailing spaces do not count. */
    public int compare(Value other, boolean ignoresCase) {
        boolean absent = isNull() || (isString() && getStringLength() == 0);
        boolean otherAbsent = other.isNull() || (other.isString() && other.getStringLength() == 0);
        if (absent || otherAbsent) {
            return Boolean.compare(otherAbsent, absent);
        }
        if (isString()) {
            String left = Const.nullToEmpty(getString()).stripTrailing();
            String right = Const.nullToEmpty(other.getString()).stripTrailing();
            return ignoresCase ? left.compareToIgnoreCase(right) : left.compareTo(right);
        }
        if (isBoolean()) {
            return Boolean.compare(getBoolean(), other.getBoolean());
        }
        return isBigNumber() || (isInteger() && other.isInteger())
                ? exactOf(this).compareTo(exactOf(other))
                : Double.compare(getNumber(), other.getNumber());
    }

    public Value equal(Value other) {
        return become(ValueType.BOOLEAN, compare(other) == 0);
    }

    public Value different(Value other) {
        return become(ValueType.BOOLEAN, compare(other) != 0);
    }

    public Value greater(Value other) {
        return become(ValueType.BOOLEAN, compare(other) > 0);
    }

    public Value greater_equal(Value other) {
        return become(ValueType.BOOLEAN, compare(other) >= 0);
    }

    public Value smaller(Value other) {
        return become(ValueType.BOOLEAN, compare(other) < 0);
    }

    public Value smaller_equal(Value other) {
        return become(ValueType.BOOLEAN, compare(other) <= 0);
    }

    public boolean isEqualTo(String text) {
        return text.equalsIgnoreCase(getString());
    }

    public boolean isEqualTo(double number) {
        return getNumber() == number;
    }

    public boolean isEqualTo(Date date) {
        return !isNull() && date.getTime() == getInteger();
    }
}
