package dev.samovar.api.convert;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.text.Collator;
import java.util.Arrays;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * Compares the values of two fields. Null equals null and comes first; an empty text counts as null. If the types
 * differ, the right side is converted to the left's, except that an Integer meets a Number as a Number. Not
 * thread-safe.
 */
public final class ValueComparator {
    private final Conversions conversions;
    private final Field field;
    private final ValueType type;
    private final Trim trim;
    private final boolean exactText;
    private final int direction;
    private final @Nullable ValueConverter leftConverter;
    private final @Nullable ValueConverter rightConverter;
    private final @Nullable Collator collator;
    private final Utf8Slice leftSlice = new Utf8Slice();
    private final Utf8Slice rightSlice = new Utf8Slice();

    ValueComparator(Conversions conversions, Field left, Field right, boolean descending) {
        this.conversions = conversions;
        field = left;
        type = commonType(left.type(), right.type(), conversions.isLenient());
        trim = left.format().trim();
        exactText = left.collation().isExact();
        direction = descending ? -1 : 1;
        leftConverter = left.type() == type ? null : conversions.converter(left, type);
        boolean alike = right.type() == type || (right.type().isText() && type.isText());
        rightConverter = alike ? null : conversions.converter(right, left.withType(type));
        if (type.isText() && left.collation().collatorStrength() >= 0) {
            collator = Collator.getInstance();
            collator.setStrength(Math.min(left.collation().collatorStrength(), Collator.IDENTICAL));
        } else {
            collator = null;
        }
    }

    private static ValueType commonType(ValueType left, ValueType right, boolean lenient) {
        if (left == ValueType.INTEGER && (right == ValueType.NUMBER || (right == ValueType.BIG_NUMBER && !lenient))) {
            return right;
        }
        return left;
    }

    /** The type in which the two sides are compared. */
    public ValueType type() {
        return type;
    }

    /** Negative, zero or positive, as the left row comes before, with or after the right row. */
    public int compare(Column left, int leftRow, Column right, int rightRow) {
        if (leftConverter != null || rightConverter != null) {
            return compare(left.get(leftRow), right.get(rightRow));
        }
        boolean leftNull = conversions.isNull(left, leftRow);
        boolean rightNull = conversions.isNull(right, rightRow);
        if (leftNull || rightNull) {
            return direction * Boolean.compare(rightNull, leftNull);
        }
        return direction
                * switch (type) {
                    case INTEGER, DATE, BOOLEAN -> Long.compare(left.getLong(leftRow), right.getLong(rightRow));
                    case NUMBER -> Double.compare(left.getDouble(leftRow), right.getDouble(rightRow));
                    case STRING, NONE -> compareTexts(left, leftRow, right, rightRow);
                    default -> compareValues(requireNonNull(left.get(leftRow)), requireNonNull(right.get(rightRow)));
                };
    }

    /** Compares boxed values of the left and the right field. */
    public int compare(@Nullable Object leftValue, @Nullable Object rightValue) {
        Object left = leftConverter == null ? leftValue : leftConverter.convertValue(leftValue);
        Object right = rightConverter == null ? rightValue : rightConverter.convertValue(rightValue);
        boolean leftNull = conversions.isNull(left);
        boolean rightNull = conversions.isNull(right);
        return direction
                * (leftNull || rightNull
                        ? Boolean.compare(rightNull, leftNull)
                        : compareValues(requireNonNull(left), requireNonNull(right)));
    }

    private int compareTexts(Column left, int leftRow, Column right, int rightRow) {
        if (!exactText || !left.prefersUtf8() || !right.prefersUtf8()) {
            return compareTexts(left.getString(leftRow), right.getString(rightRow));
        }
        left.getUtf8(leftRow, leftSlice);
        right.getUtf8(rightRow, rightSlice);
        byte[] a = leftSlice.bytes();
        byte[] b = rightSlice.bytes();
        if (trim == Trim.NONE) {
            return Utf8.compare(a, leftSlice.start(), leftSlice.end(), b, rightSlice.start(), rightSlice.end());
        }
        int aStart = Utf8.trimStart(trim, a, leftSlice.start(), leftSlice.end());
        int bStart = Utf8.trimStart(trim, b, rightSlice.start(), rightSlice.end());
        return Utf8.compare(
                a,
                aStart,
                Utf8.trimEnd(trim, a, aStart, leftSlice.end()),
                b,
                bStart,
                Utf8.trimEnd(trim, b, bStart, rightSlice.end()));
    }

    private int compareTexts(String leftText, String rightText) {
        String left = trim.apply(leftText);
        String right = trim.apply(rightText);
        if (collator != null) {
            return collator.compare(left, right);
        }
        return exactText ? left.compareTo(right) : left.compareToIgnoreCase(right);
    }

    private int compareValues(Object left, Object right) {
        return switch (type) {
            case STRING, NONE -> compareTexts((String) left, (String) right);
            case INTEGER -> ((Long) left).compareTo((Long) right);
            case NUMBER -> ((Double) left).compareTo((Double) right);
            case BIG_NUMBER -> ((BigDecimal) left).compareTo((BigDecimal) right);
            case BOOLEAN -> ((Boolean) left).compareTo((Boolean) right);
            case DATE -> Long.compare(((Date) left).getTime(), ((Date) right).getTime());
            case TIMESTAMP -> ((Timestamp) left).compareTo((Timestamp) right);
            case BINARY -> {
                byte[] a = (byte[]) left;
                byte[] b = (byte[]) right;
                yield a.length == b.length ? Arrays.compare(a, b) : a.length - b.length;
            }
            case INTERNET_ADDRESS -> {
                byte[] a = ((InetAddress) left).getAddress();
                byte[] b = ((InetAddress) right).getAddress();
                yield new java.math.BigInteger(1, a).compareTo(new java.math.BigInteger(1, b));
            }
            case SERIALIZABLE ->
                throw new SamovarException(
                        ErrorCode.CONVERSION,
                        "The field '" + field.name() + "' is of type Serializable, whose values have no order");
        };
    }
}
