package dev.samovar.plugins.fields;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import org.jspecify.annotations.Nullable;

/** A field as Generate rows, Data grid and Add constants define it. */
public record FieldSpec(
        @Setting(value = "name", inject = "NAME") String name,
        @Setting(value = "type", inject = "TYPE") ValueType type,
        @Setting(value = "format", inject = "FORMAT") String mask,
        @Setting(value = "currency", inject = "CURRENCY") String currency,
        @Setting(value = "decimal", inject = "DECIMAL") String decimal,
        @Setting(value = "group", inject = "GROUP") String grouping,

        @Setting(value = "length", byDefault = "-1", inject = "LENGTH")
        int length,

        @Setting(value = "precision", byDefault = "-1", inject = "PRECISION")
        int precision,

        @Setting(
                value = "set_empty_string",
                inject = "EMPTY_STRING",
                help = "Gives the empty text, whatever the value.")
        boolean emptyString) {

    Field field() {
        return Field.of(name, type == ValueType.NONE ? ValueType.STRING : type)
                .withSize(length, precision)
                .withFormat(TextFormat.DEFAULT.withMask(mask).withSymbols(decimal, grouping, currency));
    }

    /** The value that a text from the step's settings stands for. */
    @Nullable
    Object read(String text, ValueParser parser) {
        if (emptyString) {
            return type.isText() ? "" : null;
        }
        return parser.parse(text.isEmpty() ? null : text);
    }
}
