package dev.samovar.api.convert;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * Changes the values of one field into another type. A value that does not convert is a {@link SamovarException} with
 * the code {@code CONVERSION}. Not thread-safe.
 */
public final class ValueConverter {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Conversions conversions;
    private final Field from;
    private final ValueType source;
    private final ValueType target;
    private final @Nullable ValueFormatter formatter;
    private final @Nullable ValueParser parser;

    ValueConverter(Conversions conversions, Field from, Field to) {
        this.conversions = conversions;
        this.from = from;
        source = from.type();
        target = to.type();
        formatter = target.isText() ? conversions.formatter(from) : null;
        if (source.isText() && !target.isText()) {
            TextFormat format = target == ValueType.TIMESTAMP
                    ? to.format().withTrim(from.format().trim())
                    : from.format();
            parser = conversions.parser(from.withType(target).withFormat(format));
        } else {
            parser = null;
        }
    }

    /** Converts every row, and throws at the first that does not convert. */
    public Column convert(Column column) {
        Rejects rejects = new Rejects();
        Column result = convert(column, rejects, "");
        if (!rejects.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.CONVERSION,
                    rejects.byRow().firstEntry().getValue().message());
        }
        return result;
    }

    /** Converts every row. One that does not convert becomes null, and is rejected with the step's error code. */
    public Column convert(Column column, Rejects rejects, String code) {
        if (formatter != null) {
            return formatter.formatAll(column);
        }
        if (source == target) {
            return column;
        }
        if (parser != null) {
            return parser.parseAll(column, rejects, code);
        }
        return rejects.compute(target, column.size(), code, from.name(), (row, into) -> append(column, row, into));
    }

    private void append(Column column, int row, ColumnBuilder into) {
        if (column.isNull(row)) {
            into.appendNull();

        } else if (source == ValueType.INTEGER && target == ValueType.NUMBER) {
            into.appendDouble((double) column.getLong(row));
        } else if (source == ValueType.NUMBER && target == ValueType.INTEGER) {
            into.appendLong(Math.round(column.getDouble(row)));
        } else {
            into.append(convertValue(column.get(row)));
        }
    }

    /** Converts one boxed value. */
    public @Nullable Object convertValue(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (formatter != null) {
            return formatter.format(value);
        }
        if (parser != null) {
            return parser.parse((String) value);
        }
        if (source == target || target == ValueType.SERIALIZABLE) {
            return value;
        }
        if (source.isTemporal() && target.isTemporal()) {
            long millis = ((Date) value).getTime();
            return target == ValueType.DATE ? new Date(millis) : new Timestamp(millis);
        }
        boolean fromNumber = source.isNumeric();
        if (!fromNumber && !target.isNumeric()) {
            throw impossible();
        }
        Number number = asNumber(value);
        return switch (target) {
            case NUMBER -> number.doubleValue();
            case INTEGER -> asInteger(number);
            case BIG_NUMBER -> asDecimal(number);
            case BOOLEAN -> number instanceof BigDecimal decimal ? decimal.signum() != 0 : number.longValue() != 0;
            case DATE -> new Date(number.longValue());
            case TIMESTAMP -> asTimestamp(number.longValue());
            case INTERNET_ADDRESS -> asAddress(number);
            default -> throw impossible();
        };
    }

    private Number asNumber(Object value) {
        return switch (source) {
            case INTEGER, NUMBER, BIG_NUMBER -> (Number) value;
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case DATE -> ((Date) value).getTime();
            case TIMESTAMP -> {
                Timestamp time = (Timestamp) value;
                yield conversions.timestampGivesNanos()
                        ? Math.floorDiv(time.getTime(), 1000) * NANOS_PER_SECOND + time.getNanos()
                        : time.getTime();
            }
            case INTERNET_ADDRESS -> new BigDecimal(new BigInteger(1, ((InetAddress) value).getAddress()));
            default -> throw impossible();
        };
    }

    private long asInteger(Number number) {
        if (!(number instanceof BigDecimal decimal)) {
            return number instanceof Double value ? Math.round(value) : number.longValue();
        }
        // Kettle keeps the low 64 bits, which is some other number.
        if (!conversions.isLenient()
                && decimal.precision() - decimal.scale() > 18
                && (decimal.precision() - decimal.scale() > 19
                        || decimal.toBigInteger().bitLength() > 63)) {
            throw outOfRange(decimal);
        }
        return decimal.longValue();
    }

    private BigDecimal asDecimal(Number number) {
        if (number instanceof Double value) {
            if (!Double.isFinite(value)) {
                throw outOfRange(value);
            }
            return BigDecimal.valueOf(value);
        }
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }

    private Timestamp asTimestamp(long count) {
        if (conversions.timestampTakesMillis()) {
            return new Timestamp(count);
        }
        Timestamp time = new Timestamp(Math.floorDiv(count, NANOS_PER_SECOND) * 1000);
        time.setNanos((int) Math.floorMod(count, NANOS_PER_SECOND));
        return time;
    }

    private InetAddress asAddress(Number number) {
        BigDecimal decimal = asDecimal(number);
        if (decimal.precision() - decimal.scale() > 39) {
            throw outOfRange(number);
        }
        BigInteger value = decimal.toBigInteger();
        byte[] address = new byte[value.bitLength() <= 32 ? 4 : 16];
        for (int i = 0; i < address.length; i++) {
            address[address.length - 1 - i] = value.shiftRight(8 * i).byteValue();
        }
        try {
            return InetAddress.getByAddress(address);
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    private SamovarException outOfRange(Object value) {
        return new SamovarException(
                ErrorCode.CONVERSION,
                "The field '" + from.name() + "' has the value " + value + ", which the type " + target.label()
                        + " cannot hold");
    }

    private SamovarException impossible() {
        return new SamovarException(
                ErrorCode.CONVERSION,
                "The field '" + from.name() + "' is of type " + source.label() + ", which does not convert to "
                        + target.label());
    }
}
