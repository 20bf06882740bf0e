package dev.samovar.library.condition;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.xml.Element;
import org.jspecify.annotations.Nullable;

/** The right side of a comparison: the field at {@code index} or, if there is a {@code constant}, its only row. */
record Operand(Field field, int index, @Nullable Column constant) {
    /** The form in which Kettle saves a constant date. */
    private static final String DATE_MASK = "yyyy/MM/dd HH:mm:ss.SSS";

    /** As in Kettle, a constant wins over a field unless it is null. */
    static Operand of(String name, Element constant, Schema schema, Conversions conversions) {
        ValueType type = ValueType.parse(constant.text("type"));
        Field field = Field.of("constant", type == ValueType.NONE ? ValueType.STRING : type);
        Object value = constant.flag("isnull", false) ? null : read(field, constant, conversions);
        if (value == null && !name.isEmpty()) {
            int index = schema.indexOf(name);
            return new Operand(schema.field(index), index, null);
        }
        String mask = constant.text("mask");
        return constant(mask.isEmpty() ? field : field.withMask(mask), value);
    }

    private static Operand constant(Field field, @Nullable Object value) {
        return new Operand(field, -1, Column.repeat(field.type(), value, 1));
    }

    private static @Nullable Object read(Field field, Element constant, Conversions conversions) {
        String text = constant.text("text");
        if (text.isEmpty() || field.type().isText()) {
            return text.isEmpty() ? null : text;
        }
        TextFormat saved = TextFormat.DEFAULT.withTrim(Trim.BOTH).withSymbols(".", ",", "");
        try {
            return conversions
                    .parser(field.withFormat(saved.withMask(field.type() == ValueType.DATE ? DATE_MASK : "")))
                    .parse(text);
        } catch (SamovarException e) {
            // Kettle would now compare with null. The mask that the user chose says what was meant.
            return conversions
                    .parser(field.withFormat(saved.withMask(constant.text("mask"))))
                    .parse(text);
        }
    }

    /** A constant in the type of the left side. One that does not convert fails only the rows that reach it. */
    Operand convertedOnce(Field left, Conversions conversions) {
        if (constant == null || field.type() == left.type()) {
            return this;
        }
        try {
            return constant(left, conversions.converter(field, left).convertValue(constant.get(0)));
        } catch (SamovarException e) {
            return this;
        }
    }

    Column column(Batch batch) {
        return constant == null ? batch.column(index) : constant;
    }

    int row(int row) {
        return constant == null ? row : 0;
    }
}
