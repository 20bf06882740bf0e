package dev.samovar.library.kettle;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Fits what users' code puts in a field to the class that the field's type requires. */
public final class FieldValues {
    private FieldValues() {}

    /** Changes the class only where nothing is lost; any other mismatch is an error that names the field. */
    public static @Nullable Object fit(Field field, @Nullable Object value) {
        ValueType type = field.type();
        if (value == null || type.valueClass().isInstance(value)) {
            return value;
        }
        if (type.isText() && !value.getClass().isArray()) {
            return value.toString();
        }
        if (type == ValueType.TIMESTAMP && value instanceof Date date) {
            return new Timestamp(date.getTime());
        }
        if (type.isNumeric() && value instanceof Number number) {
            if (type == ValueType.NUMBER) {
                return number.doubleValue();
            }
            if (type == ValueType.INTEGER && (number instanceof Integer || number instanceof Short)) {
                return number.longValue();
            }
            try {
                BigDecimal exact = new BigDecimal(number.toString());
                return type == ValueType.INTEGER ? (Object) exact.longValueExact() : exact;
            } catch (ArithmeticException | NumberFormatException e) {
                throw mismatch(field, value);
            }
        }
        throw mismatch(field, value);
    }

    /** The row itself if every value fits, or else a fitted copy. */
    public static @Nullable Object[] fit(Schema schema, @Nullable Object[] row) {
        @Nullable Object[] fitted = row;
        for (int i = Math.min(row.length, schema.size()) - 1; i >= 0; i--) {
            Object value = fit(schema.field(i), row[i]);
            if (value != row[i]) {
                fitted = fitted == row ? row.clone() : fitted;
                fitted[i] = value;
            }
        }
        return fitted;
    }

    public static SamovarException mismatch(Field field, Object value) {
        return new SamovarException(
                ErrorCode.CONVERSION,
                "The field '" + field.name() + "' is of type " + field.type().label() + ", and cannot hold the "
                        + value.getClass().getSimpleName() + " '" + value + "'");
    }
}
