package dev.samovar.plugins.javascript;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.kettle.FieldValues;
import java.math.BigDecimal;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.Wrapper;
import org.pentaho.di.compatibility.Value;

/** Carries values between fields and scripts. */
final class ScriptValues {

    private ScriptValues() {}

    static @Nullable Object read(Column column, int row, ScriptSession session) {
        if (column.isNull(row)) {
            return null;
        }
        return switch (column.type()) {
            case STRING, NONE, NUMBER, BOOLEAN -> column.get(row);
            case INTEGER -> new FieldNumber(column.getLong(row));
            case BIG_NUMBER -> {
                BigDecimal value = column.getDecimal(row);
                double near = value.doubleValue();
                yield Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(value) == 0
                        ? (Object) near
                        : new FieldNumber(value);
            }
            default -> session.wrap(column.get(row));
        };
    }

    static boolean isAbsent(@Nullable Object value) {
        return value == null || Undefined.isUndefined(value);
    }

    /** The Java object behind a wrapper, or the primitive behind {@code new String} and its kin. */
    static @Nullable Object unwrap(@Nullable Object value) {
        if (value instanceof FieldNumber number) {
            return number.exact();
        }
        if (value instanceof Wrapper wrapper) {
            return wrapper.unwrap();
        }
        if (value instanceof ScriptableObject object) {
            return switch (object.getClassName()) {
                case "String" -> Context.toString(object);
                case "Number" -> Context.toNumber(object);
                case "Boolean" -> Context.toNumber(object) != 0;
                case "Date" ->
                    Double.isNaN(Context.toNumber(object)) ? object : new Date((long) Context.toNumber(object));
                default -> object;
            };
        }
        return value instanceof CharSequence text ? text.toString() : value;
    }

    /** A script's value as a value of the field. */
    static @Nullable Object write(@Nullable Object value, Field field) {
        if (isAbsent(value)) {
            return null;
        }
        if (field.type() == ValueType.STRING) {
            return text(requireNonNull(value));
        }
        Object plain = requireNonNull(unwrap(value));
        if (plain instanceof Value old) {
            // As in Kettle, a null gives the zero that getNumber() and getInteger() give.
            boolean countsAsZero =
                    old.isNull() && (field.type() == ValueType.NUMBER || field.type() == ValueType.INTEGER);
            return FieldValues.fit(field, countsAsZero ? (Object) 0L : old.as(field.type()));
        }
        try {
            return FieldValues.fit(field, convert(plain, field));
        } catch (NumberFormatException | ArithmeticException e) {
            throw FieldValues.mismatch(field, plain);
        }
    }

    private static String text(Object value) {
        return value instanceof FieldNumber || value instanceof Long ? value.toString() : Context.toString(value);
    }

    private static Object convert(Object value, Field field) {
        // An E4X node stands for its text.
        Object plain = value instanceof org.mozilla.javascript.xml.XMLObject ? Context.toString(value) : value;
        return switch (field.type()) {
            case NUMBER -> plain instanceof String text ? (Object) Double.valueOf(text.strip()) : plain;
            case INTEGER -> whole(plain);
            case BIG_NUMBER ->
                plain instanceof String text
                        ? new BigDecimal(text.strip())
                        : plain instanceof Double number ? BigDecimal.valueOf(number) : plain;
            case BOOLEAN ->
                plain instanceof String text
                        ? (Object) ValueParser.isTrue(text)
                        : plain instanceof Number ? (Object) Context.toBoolean(plain) : plain;
            case DATE, TIMESTAMP ->
                plain instanceof String || plain instanceof Number
                        ? new Date(instant(Double.parseDouble(plain.toString())))
                        : plain;
            case BINARY ->
                plain instanceof org.mozilla.javascript.NativeArray ? Context.jsToJava(plain, byte[].class) : plain;
            case NONE -> throw SamovarException.invalid("type", "is missing for the field '" + field.name() + "'");
            default -> plain;
        };
    }

    private static long instant(double millis) {
        if (!Double.isFinite(millis)) {
            throw new ArithmeticException();
        }
        return Math.round(millis);
    }

    /** The fraction is dropped, and NaN is 0, as in Kettle. */
    private static Object whole(Object value) {
        if (value instanceof Double number) {
            if (Math.abs(number) > 0x1p63) {
                throw new ArithmeticException();
            }
            return number.longValue();
        }
        if (value instanceof BigDecimal number) {
            return number.toBigInteger().longValueExact();
        }
        return value instanceof String text ? (Object) Long.valueOf(text.strip()) : value;
    }
}
