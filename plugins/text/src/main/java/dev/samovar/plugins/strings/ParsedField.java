package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;

/** A field that is read from a piece of a text. */
public record ParsedField(
        @Setting(value = "name", inject = "NAME") String name,
        @Setting(value = "type", inject = "DATA_TYPE") ValueType type,
        @Setting(value = "format", inject = "FORMAT") String mask,
        @Setting(value = "group", inject = "GROUPING") String grouping,
        @Setting(value = "decimal", inject = "DECIMAL") String decimal,
        @Setting(value = "currency", inject = "CURRENCY") String currency,

        @Setting(value = "length", byDefault = "-1", inject = "LENGTH")
        int length,

        @Setting(value = "precision", byDefault = "-1", inject = "PRECISION")
        int precision,

        @Setting(value = "nullif", inject = "NULL_IF") String nullIf,
        @Setting(value = "ifnull", inject = "DEFAULT") String ifNull,
        @Setting(value = "trimtype", inject = "TRIM_TYPE") Trim trim) {

    Field field() {
        TextFormat format = TextFormat.DEFAULT
                .withTrim(trim)
                .withSymbols(decimal, grouping, currency)
                .withMask(mask);
        return Field.of(name, type == ValueType.NONE ? ValueType.STRING : type)
                .withFormat(format)
                .withSize(length, precision);
    }

    ValueParser parser(Conversions conversions) {
        return conversions.parser(field()).withNullRules(nullIf, ifNull);
    }
}
