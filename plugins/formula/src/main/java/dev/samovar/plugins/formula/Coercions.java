package dev.samovar.plugins.formula;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a value the kind that an operator or function needs. Not thread-safe. */
final class Coercions {
    private final Conversions conversions;
    private final SerialDates dates = new SerialDates();
    private @Nullable List<NumberFormat> numberFormats;

    Coercions(Conversions conversions) {
        this.conversions = conversions;
    }

    SerialDates dates() {
        return dates;
    }

    boolean isLenient() {
        return conversions.isLenient();
    }

    BigDecimal number(Object value) {
        BigDecimal number = numberOrNull(value);
        if (number == null) {
            throw new FormulaError("'" + text(value) + "' is not a number");
        }
        return number;
    }

    @Nullable
    BigDecimal numberOrNull(Object value) {
        if (value instanceof Number number) {
            return Decimals.of(number);
        }
        if (value instanceof Date date) {
            return dates.serialOf(date);
        }
        if (StoredFlag.plain(value) instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return parse(text(value).strip());
    }

    private @Nullable BigDecimal parse(String text) {
        if (text.chars().noneMatch(Character::isDigit)) {
            return null;
        }
        try {
            BigDecimal plain = new BigDecimal(text);
            // Adding 1 to 1E999999999 would take all memory.
            return Math.abs(plain.scale()) > 10_000 ? null : plain;
        } catch (NumberFormatException notPlain) {
            Date date = dates.parse(text);
            return date != null ? dates.serialOf(date) : parseFormatted(text);
        }
    }

    private @Nullable BigDecimal parseFormatted(String text) {
        if (numberFormats == null) {
            numberFormats = Stream.of(Locale.getDefault(), Locale.US)
                    .flatMap(locale -> Stream.of(
                            NumberFormat.getCurrencyInstance(locale),
                            NumberFormat.getInstance(locale),
                            NumberFormat.getPercentInstance(locale)))
                    .toList();
        }
        for (NumberFormat format : numberFormats) {
            ParsePosition position = new ParsePosition(0);
            Number number = format.parse(text, position);
            if (number != null && position.getIndex() == text.length()) {
                return Decimals.of(number);
            }
        }
        return null;
    }

    String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        }
        if (value instanceof Timestamp) {
            return requireNonNull(conversions.text(Field.of("", ValueType.TIMESTAMP), value));
        }
        if (value instanceof List<?>) {
            return flatten(value).map(this::text).collect(Collectors.joining(", "));
        }
        return value instanceof Date date ? dates.text(date) : Objects.toString(value, "");
    }

    boolean truth(Object value) {
        if (StoredFlag.plain(value) instanceof Boolean flag) {
            return flag;
        }
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        if (value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return text.equalsIgnoreCase("true");
        }
        throw new FormulaError("'" + text(value) + "' is neither true nor false");
    }

    Date date(Object value) {
        if (value instanceof Date date) {
            return date;
        }
        BigDecimal serial = numberOrNull(value);
        if (serial == null) {
            throw new FormulaError("'" + text(value) + "' is not a date");
        }
        return dates.dateOf(serial);
    }

    /** The cells of an array, row by row, or else the value alone. */
    static Stream<@Nullable Object> flatten(@Nullable Object value) {
        return value instanceof List<?> cells ? cells.stream().flatMap(Coercions::flatten) : Stream.of(value);
    }
}
