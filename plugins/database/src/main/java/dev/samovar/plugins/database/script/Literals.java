package dev.samovar.plugins.database.script;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.database.Dialect;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Writes a row's values as SQL. */
final class Literals {
    private final Schema schema;
    private final Dialect dialect;
    private final boolean masksDates;
    private final Conversions conversions;
    private final List<ValueFormatter> formatters = new ArrayList<>();

    Literals(Schema schema, String dateMask, Dialect dialect, Conversions conversions) {
        this.schema = schema;
        this.dialect = dialect;
        this.conversions = conversions;
        for (Field field : schema.fields()) {
            formatters.add(conversions.formatter(
                    field.type() == ValueType.DATE && !dateMask.isEmpty() ? field.withMask(dateMask) : field));
        }
        this.masksDates = !dateMask.isEmpty();
    }

    /** With commas between them. */
    String of(Batch batch, int row) {
        StringJoiner values = new StringJoiner(",");
        for (int i = 0; i < schema.size(); i++) {
            Column column = batch.column(i);
            values.add(conversions.isNull(column, row) ? "null" : literal(i, requireNonNull(column.get(row))));
        }
        return values.toString();
    }

    private String literal(int index, Object value) {
        Field field = schema.field(index);
        if (value instanceof byte[] bytes) {
            return dialect.binaryLiteral(bytes);
        }
        String text = Objects.toString(formatters.get(index).format(value), "");
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA,
                    "The field '" + field.name() + "' is " + number + ", which SQL cannot write");
        }
        if (field.type().isNumeric()) {
            return number(text, new BigDecimal(value.toString()));
        }
        return field.type() == ValueType.DATE && !masksDates
                ? dialect.dateLiteral((Date) value, text)
                : dialect.literal(text);
    }

    // Kettle writes what the mask gives, even if that is rounded or has a comma in it.
    private static String number(String masked, BigDecimal exact) {
        try {
            return new BigDecimal(masked.strip()).compareTo(exact) == 0 ? masked : exact.toPlainString();
        } catch (NumberFormatException e) {
            return exact.toPlainString();
        }
    }
}
