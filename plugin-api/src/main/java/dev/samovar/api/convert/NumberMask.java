package dev.samovar.api.convert;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import org.jspecify.annotations.Nullable;

/** A number mask with its symbols. {@link DecimalFormat} defines it, and is loaded only when the fast path declines. */
final class NumberMask {
    final @Nullable PlainNumberMask plain;

    private final Field field;
    private final String mask;
    private @Nullable DecimalFormat general;

    NumberMask(Field field, String mask) {
        this.field = field;
        this.mask = mask;
        TextFormat format = field.format();
        if (Regions.hasEnglishNumbers()) {
            plain = PlainNumberMask.compile(
                    mask, (format.decimal() + ".").charAt(0), (format.grouping() + ",").charAt(0));
        } else {
            DecimalFormatSymbols symbols = Regions.numberSymbols(format);
            plain = symbols.getZeroDigit() == '0'
                    ? PlainNumberMask.compile(mask, symbols.getDecimalSeparator(), symbols.getGroupingSeparator())
                    : null;
        }
    }

    private DecimalFormat general() {
        if (general == null) {
            try {
                general = new DecimalFormat(mask, Regions.numberSymbols(field.format()));
            } catch (IllegalArgumentException e) {
                throw new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        "The field '" + field.name() + "' has the format '" + mask + "', which is no number format: "
                                + e.getMessage(),
                        e);
            }
        }
        return general;
    }

    void write(long value, Utf8Buffer out) {
        if (plain == null || !plain.write(value, out)) {
            out.append(general().format(value));
        }
    }

    void write(double value, Utf8Buffer out) {
        if (plain == null || !plain.write(value, out)) {
            out.append(general().format(value));
        }
    }

    void write(BigDecimal value, Utf8Buffer out) {
        if (plain == null || !plain.write(value, out)) {
            out.append(general().format(value));
        }
    }

    /**
     * Reads a value of the field's type.
     *
     * @param exact whether to refuse what would lose digits or misread a symbol
     * @param prefixSuffices whether text may follow the number
     */
    Object parse(String text, boolean exact, boolean prefixSuffices) throws Unreadable {
        ValueType type = field.type();
        DecimalFormat format = general();
        format.setParseBigDecimal(type == ValueType.BIG_NUMBER || (exact && type == ValueType.INTEGER));
        ParsePosition position = new ParsePosition(0);
        Number number = format.parse(text, position);
        if (number == null || (position.getIndex() < text.length() && !prefixSuffices)) {
            if (type == ValueType.BIG_NUMBER) {
                return javaDecimal(text, position.getIndex());
            }
            throw Unreadable.at(text, position.getIndex());
        }
        if (exact && format.isGroupingUsed()) {
            checkGrouping(text.substring(0, position.getIndex()), format);
        }
        if (type == ValueType.NUMBER) {
            if (exact && Double.isInfinite(number.doubleValue()) && !text.contains("∞")) {
                throw new Unreadable("it is too large for a Number");
            }
            return number.doubleValue();
        }
        if (number instanceof BigDecimal decimal) {
            return type == ValueType.INTEGER ? (Object) exactLong(decimal) : decimal;
        }
        if (type == ValueType.INTEGER && !exact) {
            return number.longValue();
        }
        throw new Unreadable("it is not a finite number");
    }

    // Kettle's second try, which takes "+1" and "1e5".
    private static BigDecimal javaDecimal(String text, int failedAt) throws Unreadable {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw Unreadable.at(text, failedAt);
        }
    }

    private static long exactLong(BigDecimal value) throws Unreadable {
        try {
            return value.longValueExact();
        } catch (ArithmeticException e) {
            throw new Unreadable(
                    value.stripTrailingZeros().scale() > 0
                            ? "it has a fraction, which an Integer would lose"
                            : "it is too large for an Integer");
        }
    }

    private static void checkGrouping(String text, DecimalFormat format) throws Unreadable {
        char grouping = format.getDecimalFormatSymbols().getGroupingSeparator();
        if (grouping == format.getDecimalFormatSymbols().getDecimalSeparator()) {
            return;
        }
        int end = text.length() - format.getPositiveSuffix().length();
        for (int at = text.indexOf(grouping, format.getPositivePrefix().length());
                at >= 0 && at < end;
                at = text.indexOf(grouping, at + 1)) {
            int next = at + 1;
            while (next < text.length() && Character.isDigit(text.charAt(next))) {
                next++;
            }
            int size = next - at - 1;
            // India groups by two, except for the last three digits.
            boolean indian = size == 2 && next < text.length() && text.charAt(next) == grouping;
            boolean inAffix = size == 0 && (at == 0 || !Character.isDigit(text.charAt(at - 1)));
            if (size != 3 && size != format.getGroupingSize() && !indian && !inAffix) {
                throw new Unreadable(
                        "'" + grouping
                                + "' is the grouping symbol, and does not stand between groups of digits. If it is the decimal symbol, set that on the field");
            }
        }
    }
}
