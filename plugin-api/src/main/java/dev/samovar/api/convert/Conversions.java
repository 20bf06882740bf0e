package dev.samovar.api.convert;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.variable.Variables;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Kettle's rules for turning values into text, text into values, and one type into another, and for comparing values.
 * Immutable and thread-safe. The objects that it hands out are not: make them when a step binds, one for each copy.
 */
public final class Conversions {
    private final boolean lenient;
    private final boolean emptyIsNull;
    private final boolean nullBecomesEmpty;
    private final boolean keepsBlankText;
    private final boolean acceptsNumberPrefix;
    private final String timestampUnit;
    private final Map<ValueType, String> defaultMasks = new EnumMap<>(ValueType.class);

    private final boolean looksUpHosts;

    private Conversions(Variables variables, boolean looksUpHosts) {
        this.looksUpHosts = looksUpHosts;
        lenient = variables.isLenient();
        emptyIsNull = !variables.isOn("KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL");
        nullBecomesEmpty = !emptyIsNull && !variables.isOn("KETTLE_DO_NOT_NORMALIZE_NULL_STRING_TO_EMPTY");
        keepsBlankText = variables.isOn("KETTLE_DO_NOT_NORMALIZE_SPACES_ONLY_STRING_TO_EMPTY");
        acceptsNumberPrefix = variables.isOn("KETTLE_LENIENT_STRING_TO_NUMBER_CONVERSION");
        timestampUnit = variables.get("KETTLE_TIMESTAMP_NUMBER_CONVERSION_MODE", "");
        defaultMasks.put(ValueType.INTEGER, variables.get("KETTLE_DEFAULT_INTEGER_FORMAT", ""));
        defaultMasks.put(ValueType.NUMBER, variables.get("KETTLE_DEFAULT_NUMBER_FORMAT", ""));
        defaultMasks.put(ValueType.BIG_NUMBER, variables.get("KETTLE_DEFAULT_BIGNUMBER_FORMAT", ""));
        defaultMasks.put(ValueType.DATE, variables.get("KETTLE_DEFAULT_DATE_FORMAT", ""));
        defaultMasks.put(ValueType.TIMESTAMP, variables.get("KETTLE_DEFAULT_TIMESTAMP_FORMAT", ""));
    }

    /** Reads the {@code KETTLE_} switches that concern values, and {@code SAMOVAR_LENIENT}. */
    public static Conversions of(Variables variables) {
        return new Conversions(variables, true);
    }

    /** Like {@link #of}, for a check: a host name is not looked up to make an Internet Address. */
    public static Conversions offline(Variables variables) {
        return new Conversions(variables, false);
    }

    /** Writes the field's values as text, by its mask, symbols, length and trim. */
    public ValueFormatter formatter(Field field) {
        return new ValueFormatter(field, mask(field));
    }

    /**
     * Writes Integers, Numbers and Dates in one fixed form, whatever the field's format. This is the text that filters
     * and Value mapper match.
     */
    public ValueFormatter plainFormatter(Field field) {
        return switch (field.type()) {
            case INTEGER, NUMBER -> formatter(Field.of(field.name(), ValueType.SERIALIZABLE));
            case DATE -> formatter(Field.of(field.name(), ValueType.DATE).withMask("yyyy/MM/dd HH:mm:ss.SSS"));
            default -> formatter(field);
        };
    }

    /** Reads text as the field's type for a cast that the user asked for: {@code 12.9} is the Integer 12. */
    public ValueParser parser(Field field) {
        return new ValueParser(this, field, false, null);
    }

    /**
     * Reads text as the field's type for a file reader. Unless {@code SAMOVAR_LENIENT} is on, it refuses what Kettle
     * would silently change: a day that does not exist, an Integer's fraction, a stray grouping symbol, an overflow.
     */
    public ValueParser fileParser(Field field) {
        return new ValueParser(this, field, !lenient, null);
    }

    /**
     * Changes values of one field into the type of another. As in Kettle, the mask, symbols and trim are those of
     * {@code from}, in both directions; only text that becomes a Timestamp is read by the mask of {@code to}.
     */
    public ValueConverter converter(Field from, Field to) {
        return new ValueConverter(this, from, to);
    }

    /** Like {@link #converter(Field, Field)}, where only the type is to change. */
    public ValueConverter converter(Field from, ValueType to) {
        return converter(from, from.withType(to));
    }

    /** Compares in ascending order, by the collation and trim of {@code left}, whose type the right side takes. */
    public ValueComparator comparator(Field left, Field right) {
        return new ValueComparator(this, left, right, false);
    }

    /** Like {@link #comparator}, but the other way round if {@code left} is {@linkplain Field#descending descending}. */
    public ValueComparator ordering(Field left, Field right) {
        return new ValueComparator(this, left, right, left.descending());
    }

    /** One value as text. For many values, keep a {@link #formatter}. */
    public @Nullable String text(Field field, @Nullable Object value) {
        return formatter(field).format(value);
    }

    /** One field of a row as text. For many rows, keep a {@link #formatter}. */
    public @Nullable String text(Row row, int field) {
        return text(row.schema().field(field), row.get(field));
    }

    public @Nullable String text(Row row, String field) {
        return text(row, row.schema().indexOf(field));
    }

    /** Kettle's test for null, which an empty text passes unless {@link #emptyIsNull} is off. */
    public boolean isNull(Column column, int row) {
        return emptyIsNull ? column.isNullOrEmpty(row) : column.isNull(row);
    }

    public boolean isNull(@Nullable Object value) {
        return value == null || (emptyIsNull && value instanceof String text && text.isEmpty());
    }

    /** False under {@code KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL}. */
    public boolean emptyIsNull() {
        return emptyIsNull;
    }

    /** Whether {@code SAMOVAR_LENIENT} asks for Kettle's behaviour where that is silently wrong. */
    public boolean isLenient() {
        return lenient;
    }

    /** The mask that the field's values are written with, or "" for a type that takes none. */
    public String mask(Field field) {
        ValueType type = field.type();
        String mask = field.format().mask();
        if (!mask.isEmpty() && !mask.equals(type.defaultMask())) {
            return mask;
        }
        if (type.isNumeric() && mask.isEmpty() && field.length() > 0) {
            String digits = paddedDigits(field);
            return " " + digits + ";-" + digits;
        }
        String chosen = defaultMasks.getOrDefault(type, "");
        if (!chosen.isEmpty()) {
            return chosen;
        }
        return switch (type) {
            case DATE -> "yyyy/MM/dd HH:mm:ss.SSS";
            case TIMESTAMP -> "yyyy/MM/dd HH:mm:ss.SSSSSSSSS";
            default -> type.defaultMask();
        };
    }

    private static String paddedDigits(Field field) {
        int length = field.length();
        int precision = field.precision();
        if (field.type() == ValueType.INTEGER) {
            return "0".repeat(length);
        }
        if (precision < 0) {
            return "0".repeat(length) + ".00";
        }
        return precision > length
                ? "0".repeat(length + 1)
                : "0".repeat(length - precision) + "." + "0".repeat(precision);
    }

    boolean looksUpHosts() {
        return looksUpHosts;
    }

    boolean nullBecomesEmpty() {
        return nullBecomesEmpty;
    }

    boolean keepsBlankText() {
        return keepsBlankText;
    }

    boolean acceptsNumberPrefix() {
        return acceptsNumberPrefix;
    }

    // Kettle's default is lopsided: a Timestamp gives milliseconds, and is made from nanoseconds.
    boolean timestampGivesNanos() {
        return timestampUnit.equalsIgnoreCase("NANOSECONDS");
    }

    boolean timestampTakesMillis() {
        return timestampUnit.equalsIgnoreCase("MILLISECONDS");
    }
}
