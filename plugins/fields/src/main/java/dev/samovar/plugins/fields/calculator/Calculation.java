package dev.samovar.plugins.fields.calculator;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One line of a Calculator. */
public record Calculation(
        @Setting("field_name") String name,
        @Setting("calc_type") Operation operation,

        @Setting(value = "field_a", help = "The first field or, for CONSTANT, the value.")
        String a,

        @Setting("field_b") String b,
        @Setting("field_c") String c,

        @Setting(value = "value_type", help = "Without one, the function's usual type.")
        ValueType type,

        @Setting(value = "value_length", byDefault = "-1") int length,

        @Setting(value = "value_precision", byDefault = "-1")
        int precision,

        @Setting(value = "remove", help = "Keeps the field out of the output; later lines can still use it.")
        boolean remove,

        @Setting("conversion_mask") List<String> mask,
        @Setting("decimal_symbol") String decimal,
        @Setting("grouping_symbol") String grouping,
        @Setting("currency_symbol") String currency) {

    /** Whether A may be an Integer and another operand a fraction. A field that is not in {@code types} may be either. */
    boolean mayMixIntegerWithFraction(Map<String, ValueType> types) {
        boolean combines = operation.family() == Operation.Family.ARITHMETIC
                && !operation.name().startsWith("ROUND");
        return combines
                && types.getOrDefault(a, ValueType.INTEGER) == ValueType.INTEGER
                && Stream.of(b, c)
                        .filter(operand -> !operand.isEmpty() && !operand.equalsIgnoreCase(a))
                        .map(operand -> types.getOrDefault(operand, ValueType.NUMBER))
                        .anyMatch(other -> other == ValueType.NUMBER || other == ValueType.BIG_NUMBER);
    }

    Field target() {
        if (name.isEmpty()) {
            throw SamovarException.invalid("field_name", "is empty in a calculation of " + operation);
        }
        ValueType result = type == ValueType.NONE ? operation.usualType() : type;
        if (result == ValueType.NONE) {
            throw SamovarException.invalid("value_type", "must be set for the calculation '" + name + "'");
        }
        return Field.of(name, result).withSize(length, precision).withFormat(format());
    }

    TextFormat format() {
        // Files from before the tag existed get the masks of that time.
        if (mask.isEmpty() && (type == ValueType.INTEGER || type == ValueType.NUMBER)) {
            return TextFormat.DEFAULT
                    .withMask(type == ValueType.INTEGER ? "0" : "0.0")
                    .withSymbols(decimal.isEmpty() ? "." : decimal, grouping.isEmpty() ? "," : grouping, currency);
        }
        return TextFormat.DEFAULT.withMask(mask.isEmpty() ? "" : mask.get(0)).withSymbols(decimal, grouping, currency);
    }
}
