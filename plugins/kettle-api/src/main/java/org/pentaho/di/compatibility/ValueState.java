package org.pentaho.di.compatibility;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;

/** What a {@link Value} holds, and its conversions, which are those of Kettle 2 and ignore masks. */
public abstract class ValueState {
    public static final int VALUE_TYPE_NONE = 0;
    public static final int VALUE_TYPE_NUMBER = 1;
    public static final int VALUE_TYPE_STRING = 2;
    public static final int VALUE_TYPE_DATE = 3;
    public static final int VALUE_TYPE_BOOLEAN = 4;
    public static final int VALUE_TYPE_INTEGER = 5;
    public static final int VALUE_TYPE_BIGNUMBER = 6;
    public static final int VALUE_TYPE_SERIALIZABLE = 7;
    public static final int VALUE_TYPE_BINARY = 8;

    private static final String DATE_MASK = "yyyy/MM/dd HH:mm:ss.SSS";
    private static final int WIDEST_PADDING = 16384;

    private @Nullable String name;
    private @Nullable String origin;
    private ValueType type = ValueType.NONE;
    private @Nullable Object value;
    private int length = -1;
    private int precision = -1;

    ValueState(@Nullable String name) {
        this.name = name;
    }

    /** As in Kettle, a change of type forgets the length and precision. */
    final void hold(ValueType newType, @Nullable Object newValue) {
        if (newType != type) {
            setLength(-1, -1);
        }
        type = newType;
        value = newValue;
    }

    /** The value as the class that a field of this type holds. */
    public final @Nullable Object as(ValueType wanted) {
        if (value == null || wanted == type) {
            return value;
        }
        return switch (wanted) {
            case STRING, NONE -> getString();
            case NUMBER -> getNumber();
            case INTEGER -> getInteger();
            case BIG_NUMBER -> getBigNumber();
            case BOOLEAN -> getBoolean();
            case DATE, TIMESTAMP -> getDate();
            case BINARY -> getBytes();
            case SERIALIZABLE, INTERNET_ADDRESS -> value;
        };
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(@Nullable String name) {
        this.name = name;
    }

    public @Nullable String getOrigin() {
        return origin;
    }

    public void setOrigin(@Nullable String step) {
        origin = step;
    }

    public int getType() {
        return type.id();
    }

    public String getTypeDesc() {
        return isEmpty() ? "Unknown" : type.label();
    }

    public void setType(int id) {
        ValueType wanted = ValueType.parse(Integer.toString(id));
        hold(wanted, as(wanted));
    }

    public int getLength() {
        return length;
    }

    public void setLength(int length) {
        this.length = length;
    }

    public final void setLength(int length, int precision) {
        this.length = length;
        this.precision = precision;
    }

    public int getPrecision() {
        return isInteger() ? 0 : precision;
    }

    public void setPrecision(int precision) {
        this.precision = precision;
    }

    public boolean isNull() {
        return value == null;
    }

    public void setNull() {
        value = null;
    }

    public void setNull(boolean isNull) {
        if (isNull) {
            setNull();
        }
    }

    public boolean isEmpty() {
        return type == ValueType.NONE;
    }

    public boolean isString() {
        return type == ValueType.STRING;
    }

    public boolean isDate() {
        return type.isTemporal();
    }

    public boolean isBigNumber() {
        return type == ValueType.BIG_NUMBER;
    }

    public boolean isNumber() {
        return type == ValueType.NUMBER;
    }

    public boolean isInteger() {
        return type == ValueType.INTEGER;
    }

    public boolean isBoolean() {
        return type == ValueType.BOOLEAN;
    }

    public boolean isBinary() {
        return type == ValueType.BINARY;
    }

    public boolean isNumeric() {
        return type.isNumeric();
    }

    public final void setValue(@Nullable String text) {
        hold(ValueType.STRING, text);
    }

    public final void setValue(double number) {
        hold(ValueType.NUMBER, number);
    }

    public final void setValue(long number) {
        hold(ValueType.INTEGER, number);
    }

    public final void setValue(boolean flag) {
        hold(ValueType.BOOLEAN, flag);
    }

    public final void setValue(@Nullable BigDecimal number) {
        hold(ValueType.BIG_NUMBER, number);
    }

    public final void setValue(@Nullable Date date) {
        hold(ValueType.DATE, date);
    }

    public final void setValue(byte @Nullable [] bytes) {
        hold(ValueType.BINARY, bytes);
    }

    public final void setValue(@Nullable Value other) {
        ValueState source = other;
        if (source == null) {
            hold(ValueType.NONE, null);
        } else {
            hold(source.type, source.value);
            setLength(source.length, source.precision);
            origin = source.origin;
        }
    }

    public @Nullable String getString() {
        if (value instanceof Date date) {
            return new SimpleDateFormat(DATE_MASK, Locale.US).format(date);
        }
        if (value instanceof Boolean flag) {
            return flag ? "Y" : "N";
        }
        return value instanceof byte[] bytes
                ? new String(bytes, FileAccess.charset(""))
                : Objects.toString(value, null);
    }

    public int getStringLength() {
        return Const.nullToEmpty(getString()).length();
    }

    /** A null, or a text that is no number, is 0. */
    public double getNumber() {
        if (value instanceof String text) {
            return Const.toDouble(text, 0);
        }
        return value instanceof Number number ? number.doubleValue() : (double) getInteger();
    }

    /** A null, or a text that is no whole number, is 0. */
    public long getInteger() {
        if (value instanceof Number number) {
            return isNumber() ? Math.round(number.doubleValue()) : number.longValue();
        }
        if (value instanceof String text) {
            return Const.toLong(text.stripLeading(), 0);
        }
        return value instanceof Date date ? date.getTime() : Boolean.TRUE.equals(value) ? 1 : 0;
    }

    public @Nullable BigDecimal getBigNumber() {
        if (value == null || "".equals(value)) {
            return null;
        }
        return isNumeric() || isString() ? new BigDecimal(value.toString()) : BigDecimal.valueOf(getInteger());
    }

    public boolean getBoolean() {
        return value instanceof String text ? ValueParser.isTrue(text) : !isDate() && getNumber() != 0;
    }

    public @Nullable Date getDate() {
        if (value instanceof String text) {
            return new SimpleDateFormat(DATE_MASK, Locale.US).parse(text, new ParsePosition(0));
        }
        if (value instanceof Number number) {
            return new Date(number.longValue());
        }
        return value instanceof Date date ? date : null;
    }

    public byte @Nullable [] getBytes() {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        String text = getString();
        return text == null ? null : text.getBytes(FileAccess.charset(""));
    }

    @Override
    public String toString() {
        return toString(true);
    }

    /** Padded, a text fills its length, and a number has leading zeros and room for a sign. */
    public String toString(boolean pad) {
        String text = isBoolean() && value != null ? value.toString() : Const.nullToEmpty(getString());
        if (!pad || !(isString() || isNumber() || isInteger())) {
            return text;
        }
        if (isString() || value == null) {
            return length > 0 ? Const.rightPad(text, Math.min(length, WIDEST_PADDING)) : text;
        }
        String mask = "0".repeat(Math.max(1, length));
        if (isNumber() && length < 1) {
            mask = "0.0########";
        } else if (isNumber()) {
            mask = precision < 0
                    ? mask + ".00"
                    : "0".repeat(Math.max(1, length - precision)) + "." + "0".repeat(precision);
        }
        return (getNumber() < 0 ? "" : " ") + new DecimalFormat(mask).format(value);
    }
}
