package dev.samovar.plugins.xml;

import dev.samovar.api.data.Field;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;

/** How the XML writers spell one field. */
@NoEffect(value = "type", inject = "OUTPUT_TYPE", because = "a field is written as the type that it has")
record ValueLayout(
        @Setting(value = "name", inject = "OUTPUT_FIELDNAME,OUTPUT_FIELD_NAME")
        String field,

        @Setting(value = "element", inject = "OUTPUT_ELEMENTNAME,OUTPUT_ELEMENT_NAME")
        String element,

        @Setting(value = "format", inject = "OUTPUT_FORMAT") String mask,

        @Setting(value = "currency", inject = "OUTPUT_CURRENCY,OUTPUT_CURRENCY_SYMBOL")
        String currency,

        @Setting(value = "decimal", inject = "OUTPUT_DECIMAL,OUTPUT_DECIMAL_SYMBOL")
        String decimal,

        @Setting(value = "group", inject = "OUTPUT_GROUP,OUTPUT_GROUPING_SYMBOL")
        String grouping,

        @Setting(value = "nullif", inject = "OUTPUT_NULL,OUTPUT_NULL_STRING", help = "What a null is written as.")
        String nullText,

        @Setting(value = "length", byDefault = "-1", inject = "OUTPUT_LENGTH")
        int length,

        @Setting(value = "precision", byDefault = "-1", inject = "OUTPUT_PRECISION")
        int precision) {

    String tag() {
        return Markup.requireName(element.isEmpty() ? field : element);
    }

    Field applyTo(Field incoming, String defaultMask) {
        return incoming.withFormat(incoming.format()
                .withMask(mask.isEmpty() ? defaultMask : mask)
                .withSymbols(decimal, grouping, currency));
    }
}
