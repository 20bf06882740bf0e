package dev.samovar.plugins.sets.key;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.util.function.UnaryOperator;

/** Values as the texts that Kettle matches keys by, which ignore the field's mask and length. */
public final class KeyTexts {
    private KeyTexts() {}

    public static UnaryOperator<Column> of(Field field, Conversions conversions) {
        if (field.type() == ValueType.NUMBER) {
            return column -> {
                ColumnBuilder texts = new ColumnBuilder(ValueType.STRING, column.size());
                for (int row = 0; row < column.size(); row++) {
                    texts.appendString(column.isNull(row) ? null : Double.toString(column.getDouble(row)));
                }
                return texts.build();
            };
        }
        Field plain = switch (field.type()) {
            case INTEGER -> Field.of(field.name(), field.type()).withMask("0");
            case DATE -> Field.of(field.name(), field.type()).withMask("yyyy/MM/dd HH:mm:ss.SSS");
            default -> field;
        };
        ValueFormatter formatter = conversions.formatter(plain);
        return column -> formatter.formatAll(column.withSourceText(null));
    }
}
