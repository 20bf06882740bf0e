package dev.samovar.plugins.sets.key;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Keys} of batches. Keys compare if their encoders have the same rules. Not thread-safe. */
public final class KeyEncoder {
    /** The first word of a null. */
    static final long NULL = Long.MIN_VALUE;

    private static final int DIGITS_PER_WORD = 18;

    private final List<Part> parts;
    private final @Nullable TextEncoder[] texts;

    /**
     * One field of a key.
     *
     * @param converter brings the values to the rule's type, if they have another
     */
    public record Part(int field, KeyRule rule, @Nullable UnaryOperator<Column> converter) {
        public Part(int field, KeyRule rule) {
            this(field, rule, null);
        }
    }

    public KeyEncoder(List<Part> parts) {
        this.parts = List.copyOf(parts);
        this.texts = new TextEncoder[parts.size()];
        for (int i = 0; i < texts.length; i++) {
            KeyRule rule = parts.get(i).rule();
            texts[i] = rule.type().isText() ? new TextEncoder(rule) : null;
        }
    }

    /** For these fields, each by {@linkplain KeyRule#of its own rule}. */
    public static KeyEncoder of(Schema schema, int[] fields, Conversions conversions) {
        List<Part> parts = new ArrayList<>();
        for (int field : fields) {
            parts.add(new Part(field, KeyRule.of(comparable(schema.field(field)), conversions)));
        }
        return new KeyEncoder(parts);
    }

    /** For these fields, each by the {@linkplain KeyRule#exact exact rule}. */
    public static KeyEncoder exact(Schema schema, int[] fields, boolean emptyIsNull) {
        List<Part> parts = new ArrayList<>();
        for (int field : fields) {
            parts.add(new Part(
                    field, KeyRule.exact(comparable(schema.field(field)).type(), emptyIsNull)));
        }
        return new KeyEncoder(parts);
    }

    /** Refuses a field whose values have no order. */
    public static Field comparable(Field field) {
        if (field.type() == ValueType.SERIALIZABLE) {
            throw new SamovarException(
                    ErrorCode.CONVERSION,
                    "The field '" + field.name() + "' is of type Serializable, whose values cannot be compared");
        }
        return field;
    }

    public List<Part> parts() {
        return parts;
    }

    public Keys encode(Batch batch) {
        Keys[] columns = new Keys[parts.size()];
        for (int i = 0; i < columns.length; i++) {
            Part part = parts.get(i);
            Column column = batch.column(part.field());
            if (part.converter() != null) {
                column = part.converter().apply(column);
            }
            TextEncoder text = texts[i];
            columns[i] = text == null ? encode(column) : text.encode(column);
            if (part.rule().descending()) {
                columns[i].invert();
            }
        }
        return Keys.zip(columns, batch.size());
    }

    /** For Integers, Numbers, Dates or Booleans, longs that order as they do. That of a null is the smallest. */
    public static long[] words(Column column) {
        long[] words = column.type() == ValueType.NUMBER ? sortableDoubles(column) : column.copyLongs();
        for (int row = 0; column.mayHaveNulls() && row < words.length; row++) {
            words[row] = column.isNull(row) ? NULL : words[row];
        }
        return words;
    }

    private static long[] sortableDoubles(Column column) {
        long[] words = new long[column.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = bitsOf(Double.doubleToLongBits(column.getDouble(row)));
        }
        return words;
    }

    /** The bits of the Number that has this word; and, being its own inverse, the word of these bits. */
    public static long bitsOf(long word) {
        return word ^ ((word >> 63) >>> 1);
    }

    private static Keys encode(Column column) {
        return switch (column.type()) {
            case INTEGER, DATE, BOOLEAN -> encodeLongs(column);
            case NUMBER -> Keys.ofWords(words(column));
            default -> encodeObjects(column);
        };
    }

    private static Keys encodeLongs(Column column) {
        long[] words = words(column);
        return hasSmallest(words) ? encodeWithNulls(column, words) : Keys.ofWords(words);
    }

    private static boolean hasSmallest(long[] words) {
        for (long word : words) {
            if (word == NULL) {
                return true;
            }
        }
        return false;
    }

    private static Keys encodeWithNulls(Column column, long[] words) {
        // Every long is a value, so a second word tells a null from the smallest.
        Keys keys = new Keys(words.length + words.length / 4);
        for (int row = 0; row < words.length; row++) {
            keys.add(words[row]);
            if (words[row] == NULL) {
                keys.add(column.isNull(row) ? 0 : 1);
            }
            keys.endKey();
        }
        return keys;
    }

    private static Keys encodeObjects(Column column) {
        Keys keys = new Keys(2 * column.size());
        for (int row = 0; row < column.size(); row++) {
            Object value = column.get(row);
            if (value == null) {
                keys.add(NULL);
            } else if (value instanceof BigDecimal decimal) {
                addDecimal(decimal, keys);
            } else if (value instanceof Timestamp time) {
                keys.add(Math.floorDiv(time.getTime(), 1000));
                keys.add(time.getNanos());
            } else if (value instanceof InetAddress address) {
                addDecimal(new BigDecimal(new BigInteger(1, address.getAddress())), keys);
            } else {
                addBinary((byte[]) value, keys);
            }
            keys.endKey();
        }
        return keys;
    }

    /** As in Kettle, shorter values come first, and bytes are signed. */
    private static void addBinary(byte[] value, Keys keys) {
        byte[] unsigned = new byte[value.length];
        for (int i = 0; i < value.length; i++) {
            unsigned[i] = (byte) (value[i] + 128);
        }
        keys.add(value.length);
        TextEncoder.addBytes(unsigned, unsigned.length, keys);
    }

    /** The sign and magnitude, then the digits without trailing zeros, so that 1.0 equals 1.00. */
    private static void addDecimal(BigDecimal value, Keys keys) {
        int sign = value.signum();
        int precision = value.precision();
        keys.add(sign * ((1L << 40) + precision - value.scale()));
        if (sign == 0) {
            return;
        }
        if (precision <= DIGITS_PER_WORD) {
            keys.add(2 * padded(value.unscaledValue().longValue(), precision));
            return;
        }
        String digits = value.unscaledValue().abs().toString();
        int length = digits.length();
        while (digits.charAt(length - 1) == '0') {
            length--;
        }
        for (int start = 0; start < length; start += DIGITS_PER_WORD) {
            int end = Math.min(length, start + DIGITS_PER_WORD);
            keys.add(sign * (2 * padded(Long.parseLong(digits, start, end, 10), end - start) + (end < length ? 1 : 0)));
        }
    }

    private static long padded(long digits, int count) {
        long padded = digits;
        for (int i = count; i < DIGITS_PER_WORD; i++) {
            padded *= 10;
        }
        return padded;
    }
}
