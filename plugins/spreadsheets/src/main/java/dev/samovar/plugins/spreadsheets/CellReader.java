package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a cell's value the type of its field. Not thread-safe. */
final class CellReader {
    /** All that Excel shows. What lies beyond is the noise of its arithmetic. */
    private static final MathContext SHOWN = new MathContext(15);

    private final Field field;
    private final ValueType type;
    private final boolean strictTypes;
    private final Conversions conversions;
    private final ValueParser parser;
    private final Map<ValueType, ValueConverter> converters = new EnumMap<>(ValueType.class);
    private final ZoneId zone = ZoneId.systemDefault();

    CellReader(Field field, boolean strictTypes, Conversions conversions) {
        this.field = field;
        this.strictTypes = strictTypes;
        this.conversions = conversions;
        type = field.type();
        parser = conversions.fileParser(field);
    }

    @Nullable
    Object read(@Nullable Object cell) {
        if (cell instanceof String text) {
            requireFit(
                    text.isEmpty()
                            || !(type.isNumeric() || type.isTemporal() || type == ValueType.BOOLEAN)
                            || type == ValueType.BIG_NUMBER,
                    "a text");
            return parser.parse(text);
        }
        if (cell instanceof Double number) {
            requireFit(type.isText() || type.isNumeric(), "a number");
            return type == ValueType.NUMBER ? number : readNumber(number);
        }
        if (cell instanceof LocalDateTime time) {
            requireFit(type.isText() || type.isTemporal(), "a date");
            return readTime(time);
        }
        if (cell != null) {
            requireFit(type.isText() || type == ValueType.BOOLEAN, "a boolean");
            return convert(ValueType.BOOLEAN, cell);
        }
        return null;
    }

    private @Nullable Object readTime(LocalDateTime time) {
        return convert(ValueType.DATE, Date.from(time.atZone(zone).toInstant()));
    }

    private @Nullable Object readNumber(double number) {
        if (type == ValueType.INTEGER && !conversions.isLenient()) {
            boolean whole = number == Math.rint(number)
                    || (Double.isFinite(number)
                            && BigDecimal.valueOf(number)
                                            .round(SHOWN)
                                            .stripTrailingZeros()
                                            .scale()
                                    <= 0);
            if (!whole || Math.abs(number) >= 0x1p63) {
                throw problem("the value " + number + ", which is not an Integer");
            }
            return Math.round(number);
        }
        if (!type.isTemporal() || conversions.isLenient()) {
            return convert(ValueType.NUMBER, number);
        }
        String mask = field.format().mask();
        if (mask.matches("[a-zA-Z]+")) {
            String digits = BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
            if (digits.length() >= mask.length() - 1) {
                return parser.parse("0".repeat(Math.max(0, mask.length() - digits.length())) + digits);
            }
        }
        if (!SerialDates.isDate(number)) {
            throw problem("the number " + BigDecimal.valueOf(number).toPlainString()
                    + ", which is not a date. Set a format such as yyyyMMdd");
        }
        return readTime(SerialDates.toTime(number, false));
    }

    private @Nullable Object convert(ValueType from, Object value) {
        return from == type
                ? value
                : converters
                        .computeIfAbsent(
                                from,
                                unused -> conversions.converter(
                                        field.withType(from).withSize(-1, -1), field))
                        .convertValue(value);
    }

    private void requireFit(boolean fits, String cell) {
        if (strictTypes && !fits) {
            throw problem(cell + ", and strict types want a " + type.label());
        }
    }

    private SamovarException problem(String what) {
        return new SamovarException(ErrorCode.CONVERSION, "The field '" + field.name() + "' has " + what);
    }
}
