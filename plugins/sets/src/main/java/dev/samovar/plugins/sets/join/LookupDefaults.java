package dev.samovar.plugins.sets.join;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the defaults of Stream lookup, which have no mask of their own. */
final class LookupDefaults {
    private LookupDefaults() {}

    /** One row, in the types of {@code layout}. */
    static Batch row(List<StreamLookup.Value> values, Schema layout, Conversions conversions) {
        @Nullable Object[] row = new Object[values.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = read(values.get(i), layout.field(i), conversions);
        }
        return Batch.ofRow(layout, row);
    }

    private static @Nullable Object read(StreamLookup.Value setting, Field field, Conversions conversions) {
        String text = setting.missing();
        if (field.type() == ValueType.BOOLEAN && (setting.type() == ValueType.BOOLEAN || !text.isEmpty())) {
            return ValueParser.isTrue(text);
        }
        if (field.type().isText()) {
            return text.isEmpty() ? null : text;
        }
        text = text.strip();
        if (text.isEmpty() || text.equalsIgnoreCase("null")) {
            return null;
        }
        try {
            return switch (field.type()) {
                case INTEGER -> new BigDecimal(text).longValueExact();
                case NUMBER -> Double.valueOf(text);
                case BIG_NUMBER -> new BigDecimal(text);
                default -> byMasks(text, field, conversions);
            };
        } catch (NumberFormatException | ArithmeticException | SamovarException e) {
            if (conversions.isLenient()) {
                return null;
            }
            throw SamovarException.invalid(
                    "default",
                    "of '" + setting.name() + "' is '" + text + "', which is no "
                            + field.type().label());
        }
    }

    /** Kettle takes only the locale's short date and time. The standard mask and the field's own are as likely meant. */
    private static @Nullable Object byMasks(String text, Field field, Conversions conversions) {
        Field plain = Field.of(field.name(), field.type());
        for (Field reading : List.of(
                field,
                plain,
                plain.withMask("yyyy/MM/dd HH:mm:ss"),
                plain.withMask("yyyy-MM-dd HH:mm:ss"),
                plain.withMask("yyyy/MM/dd"),
                plain.withMask("yyyy-MM-dd"))) {
            Optional<Object> value = attempt(text, reading, conversions);
            if (value.isPresent()) {
                return value.get();
            }
        }
        throw new NumberFormatException(text);
    }

    private static Optional<Object> attempt(String text, Field field, Conversions conversions) {
        try {
            return Optional.ofNullable(conversions.fileParser(field).parse(text));
        } catch (SamovarException e) {
            return Optional.empty();
        }
    }
}
