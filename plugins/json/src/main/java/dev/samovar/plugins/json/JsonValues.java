package dev.samovar.plugins.json;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.JsonText;
import dev.samovar.library.files.RecordOutput;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the values of a JSON or YAML document the types of a step's fields. */
final class JsonValues {
    private final ValueType[] types;
    private final ValueParser[] numbers;
    private final boolean dropsSpaces;

    JsonValues(List<InputField> fields, Environment environment) {
        Conversions conversions = environment.conversions();
        dropsSpaces = !environment.variables().isOn("KETTLE_DO_NOT_NORMALIZE_SPACES_ONLY_STRING_TO_EMPTY");
        types = new ValueType[fields.size()];
        numbers = new ValueParser[fields.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = fields.get(i).toField().type();
            // A number in the document is spelled by its format, whatever the field's mask and the locale say.
            numbers[i] = conversions.fileParser(
                    Field.of(fields.get(i).name(), types[i]).withFormat(TextFormat.DEFAULT.withSymbols(".", ",", "")));
        }
    }

    /** Writes a row, and returns whether more are wanted. */
    boolean write(@Nullable Object[] values, RecordOutput rows) {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Number number && types[i].isNumeric()) {
                writeNumber(i, number, rows);
            } else if (value instanceof Map || value instanceof List) {
                StringBuilder text = new StringBuilder();
                JsonText.append(value, text);
                rows.text(i, text.toString());
            } else if (value instanceof String text) {
                rows.text(i, dropsSpaces && text.isBlank() ? "" : text);
            } else if (types[i].valueClass().isInstance(value)) {
                rows.value(i, value);
            } else {
                rows.text(i, value == null ? null : value.toString());
            }
        }
        rows.endRow();
        return rows.wantsMore();
    }

    private void writeNumber(int field, Number number, RecordOutput rows) {
        if (types[field] == ValueType.NUMBER) {
            rows.column(field).appendDouble(number.doubleValue());
        } else if (types[field] == ValueType.INTEGER && (number instanceof Integer || number instanceof Long)) {
            rows.column(field).appendLong(number.longValue());
        } else {
            try {
                BigDecimal exact = number instanceof Double real && !Double.isFinite(real)
                        ? null
                        : new BigDecimal(number.toString());
                boolean plain = exact != null && Math.abs((long) exact.scale()) < 1000;
                rows.value(
                        field,
                        plain && types[field] == ValueType.BIG_NUMBER
                                ? exact
                                : numbers[field].parse(
                                        exact != null && plain ? exact.toPlainString() : number.toString()));
            } catch (SamovarException e) {
                rows.reject(field, e.getMessage());
            }
        }
    }
}
