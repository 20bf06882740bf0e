package dev.samovar.library.files;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.util.List;

/** What every reader says about one of its fields. */
public record InputField(
        @Setting(value = "name", expand = Expand.VARIABLES, inject = "FIELD_NAME,NAME")
        String name,

        @Setting(value = "type", inject = "FIELD_TYPE,TYPE") ValueType type,

        @Setting(value = "format", inject = "FIELD_FORMAT,FORMAT")
        String mask,

        @Setting(value = "currency", inject = "FIELD_CURRENCY,CURRENCY")
        String currency,

        @Setting(value = "decimal", inject = "FIELD_DECIMAL,DECIMAL")
        String decimal,

        @Setting(value = "group", inject = "FIELD_GROUP,GROUP")
        String grouping,

        @Setting(value = "length", byDefault = "-1", inject = "FIELD_LENGTH,LENGTH")
        int length,

        @Setting(value = "precision", byDefault = "-1", inject = "FIELD_PRECISION,PRECISION")
        int precision,

        @Setting(value = "trim_type", inject = "FIELD_TRIM_TYPE,TRIM_TYPE")
        Trim trim,

        @Setting(
                value = "repeat",
                inject = "FIELD_REPEAT,REPEAT",
                help = "An empty value takes that of the row before.")
        boolean repeat) {

    /** A field that counts, sized as Kettle sizes them. */
    public static Field counter(String name) {
        return Field.of(name, ValueType.INTEGER).withSize(10, 0);
    }

    /** A field that is read as it is. */
    public static InputField of(Field field) {
        return new InputField(
                field.name(), field.type(), "", "", "", "", field.length(), field.precision(), Trim.NONE, false);
    }

    /** For {@code samovar check}, from a reader of text. */
    public static void review(List<InputField> fields, Review review) {
        if (!review.environment().conversions().isLenient()
                && fields.stream().anyMatch(field -> field.type.isNumeric() || field.type.isTemporal())) {
            review.differs(
                    "Kettle reads 12.9 as the Integer 12 and 1,5 as 15, and lets some impossible dates pass. Here those are conversion errors, unless SAMOVAR_LENIENT=Y");
        }
    }

    public InputField withType(ValueType type) {
        return new InputField(name, type, mask, currency, decimal, grouping, length, precision, trim, repeat);
    }

    public Field toField() {
        return Field.of(name, type == ValueType.NONE ? ValueType.STRING : type)
                .withSize(length, precision)
                .withFormat(TextFormat.DEFAULT
                        .withMask(mask)
                        .withSymbols(decimal, grouping, currency)
                        .withTrim(trim));
    }
}
