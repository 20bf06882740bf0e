package dev.samovar.plugins.text;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;

/** How Text file output writes one field. */
@NoEffect(
        value = "type",
        inject = {"OUTPUT_TYPE", "CONCAT_TYPE"},
        because = "a field is written as the type that it has")
record OutputField(
        @Setting(value = "name", inject = "OUTPUT_FIELDNAME,CONCAT_FIELDNAME")
        String name,

        @Setting(value = "format", inject = "OUTPUT_FORMAT,CONCAT_FORMAT")
        String mask,

        @Setting(value = "currency", inject = "OUTPUT_CURRENCY,CONCAT_CURRENCY")
        String currency,

        @Setting(value = "decimal", inject = "OUTPUT_DECIMAL,CONCAT_DECIMAL")
        String decimal,

        @Setting(value = "group", inject = "OUTPUT_GROUP,CONCAT_GROUP")
        String grouping,

        @Setting(value = "nullif", inject = "OUTPUT_NULL,CONCAT_NULL", help = "What a null is written as.")
        String nullText,

        @Setting(value = "trim_type", inject = "OUTPUT_TRIM,CONCAT_TRIM")
        Trim trim,

        @Setting(
                value = "length",
                byDefault = "-1",
                inject = "OUTPUT_LENGTH,CONCAT_LENGTH",
                help = "A text is padded or cut to this length.")
        int length,

        @Setting(value = "precision", byDefault = "-1", inject = "OUTPUT_PRECISION,CONCAT_PRECISION")
        int precision) {

    Field applyTo(Field incoming) {
        TextFormat format =
                incoming.format().withSymbols(decimal, grouping, currency).withTrim(trim);
        return incoming.withSize(length, precision).withFormat(mask.isEmpty() ? format : format.withMask(mask));
    }
}
