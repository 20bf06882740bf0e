package dev.samovar.plugins.fields;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;

/** One line of the "Meta-data" tab of Select values. */
public record FieldChange(
        @Setting(value = "name", inject = "META_NAME") String name,
        @Setting(value = "rename", inject = "META_RENAME") String rename,
        @Setting(value = "type", inject = "META_TYPE") ValueType type,

        @Setting(value = "length", byDefault = "-2", inject = "META_LENGTH")
        int length,

        @Setting(value = "precision", byDefault = "-2", inject = "META_PRECISION")
        int precision,

        @Setting(value = "conversion_mask", inject = "META_CONVERSION_MASK")
        String mask,

        @Setting(value = "date_format_lenient", inject = "META_DATE_FORMAT_LENIENT")
        boolean lenientDates,

        @Setting(value = "date_format_locale", inject = "META_DATE_FORMAT_LOCALE")
        String locale,

        @Setting(value = "date_format_timezone", inject = "META_DATE_FORMAT_TIMEZONE")
        String timeZone,

        @Setting(
                value = "lenient_string_to_number",
                inject = "META_LENIENT_STRING_TO_NUMBER",
                help = "Ignores text after a number.")
        boolean lenientNumbers,

        @Setting(value = "encoding", inject = "META_ENCODING", help = "For conversions between text and Binary.")
        String encoding,

        @Setting(value = "decimal_symbol", inject = "META_DECIMAL")
        String decimal,

        @Setting(value = "grouping_symbol", inject = "META_GROUPING")
        String grouping,

        @Setting(value = "currency_symbol", inject = "META_CURRENCY")
        String currency,

        @Setting(value = "storage_type", inject = "META_STORAGE_TYPE", help = "'normal' ends a lazy conversion.")
        Storage storage) {

    public enum Storage {
        @Codes(value = "", fallback = true)
        UNCHANGED,
        @Codes("normal")
        NORMAL
    }

    /** The field with this line's format, by which its values are converted. */
    Field formatted(Field field) {
        TextFormat old = field.format();
        return field.withFormat(old.withMask(either(mask, old.mask()))
                .withSymbols(
                        either(decimal, old.decimal()),
                        either(grouping, old.grouping()),
                        either(currency, old.currency()))
                .withEncoding(either(encoding, old.encoding()))
                .withRegion(locale, timeZone)
                .withLeniency(lenientDates, lenientNumbers));
    }

    Field applyTo(Field field, boolean resetsFormat) {
        Field retyped = field;
        if (type != ValueType.NONE && type != field.type()) {
            // The old mask stays, as in Kettle, unless it is for the other kind of value and could only print nonsense.
            boolean foreignMask = (type.isTemporal() && field.type().isNumeric())
                    || (type.isNumeric() && field.type().isTemporal());
            retyped = resetsFormat
                    ? Field.of(field.name(), type)
                    : field.withSize(field.length(), field.effectivePrecision())
                            .withType(type)
                            .withMask(foreignMask ? "" : field.format().mask());
        }
        return SelectValues.resized(formatted(retyped), rename, length, precision);
    }

    private static String either(String chosen, String otherwise) {
        return chosen.isEmpty() ? otherwise : chosen;
    }
}
