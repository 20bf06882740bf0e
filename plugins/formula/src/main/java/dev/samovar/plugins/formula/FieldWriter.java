package dev.samovar.plugins.formula;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a formula's results in a field, whatever their kind. Not thread-safe. */
final class FieldWriter {
    private final Field target;
    private final Conversions conversions;
    private final Coercions coerce;
    private final Map<ValueType, ValueConverter> converters = new EnumMap<>(ValueType.class);

    FieldWriter(Field target, Conversions conversions, Coercions coerce) {
        this.target = target;
        this.conversions = conversions;
        this.coerce = coerce;
    }

    /** Appends one value, or throws and appends none. */
    void write(@Nullable Object result, ColumnBuilder column) {
        if (result instanceof Number number) {
            writeNumber(Decimals.tidy(Decimals.of(number)), column);
        } else if (result == null || target.type().valueClass().isInstance(result)) {
            column.append(result);
        } else if (result instanceof Timestamp) {
            column.append(convert(result, ValueType.TIMESTAMP));
        } else if (result instanceof Date) {
            column.append(convert(result, ValueType.DATE));
        } else if (result instanceof Boolean) {
            column.append(convert(result, ValueType.BOOLEAN));
        } else {
            column.append(
                    result instanceof byte[]
                            ? convert(result, ValueType.BINARY)
                            : convert(coerce.text(result), ValueType.STRING));
        }
    }

    private void writeNumber(BigDecimal number, ColumnBuilder column) {
        switch (target.type()) {
            case NUMBER -> column.appendDouble(number.doubleValue());
            // Date arithmetic gives day numbers. Kettle reads those as milliseconds, so that every such date is in
            // 1970.
            case DATE, TIMESTAMP ->
                write(isDayNumber(number) ? coerce.date(number) : new Date(number.longValue()), column);
            default -> column.append(convert(number, ValueType.BIG_NUMBER));
        }
    }

    /** Day numbers end with the year 9999. As milliseconds, the same numbers cover less than an hour. */
    private boolean isDayNumber(BigDecimal number) {
        return !conversions.isLenient() && number.signum() > 0 && number.doubleValue() < 2_958_466;
    }

    private @Nullable Object convert(Object value, ValueType type) {
        return converters
                .computeIfAbsent(type, from -> conversions.converter(Field.of(target.name(), from), target))
                .convertValue(value);
    }
}
