package dev.samovar.plugins.flow;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.util.List;

/** The rules of a Data validator for one field. */
public record Validation(
        @Setting(value = "validation_name", inject = "NAME") String name,
        @Setting(value = "name", inject = "FIELD_NAME") String field,

        @Setting(value = "null_allowed", inject = "NULL_ALLOWED")
        boolean allowsNull,

        @Setting(value = "only_null_allowed", inject = "ONLY_NULL_ALLOWED")
        boolean onlyNull,

        @Setting(value = "only_numeric_allowed", inject = "ONLY_NUMERIC_ALLOWED", help = "A text must be all digits.")
        boolean onlyDigits,

        @Setting(value = "data_type", inject = "DATA_TYPE", help = "The type of the limits and the allowed values.")
        ValueType type,

        @Setting(value = "data_type_verified", inject = "DATA_TYPE_VERIFIED")
        boolean verifiesType,

        @Setting(value = "conversion_mask", expand = Expand.VARIABLES, inject = "CONVERSION_MASK")
        String mask,

        @Setting(value = "decimal_symbol", expand = Expand.VARIABLES, inject = "DECIMAL_SYMBOL")
        String decimal,

        @Setting(value = "grouping_symbol", expand = Expand.VARIABLES, inject = "GROUPING_SYMBOL")
        String grouping,

        @Setting(value = "min_length", byDefault = "-1", expand = Expand.VARIABLES, inject = "MIN_LENGTH")
        int minLength,

        @Setting(value = "max_length", byDefault = "-1", expand = Expand.VARIABLES, inject = "MAX_LENGTH")
        int maxLength,

        @Setting(value = "min_value", expand = Expand.VARIABLES, inject = "MIN_VALUE")
        String minimum,

        @Setting(value = "max_value", expand = Expand.VARIABLES, inject = "MAX_VALUE")
        String maximum,

        @Setting(value = "start_string", expand = Expand.VARIABLES, inject = "START_STRING")
        String start,

        @Setting(value = "end_string", expand = Expand.VARIABLES, inject = "END_STRING")
        String end,

        @Setting(value = "start_string_not_allowed", expand = Expand.VARIABLES, inject = "START_STRING_NOT_ALLOWED")
        String forbiddenStart,

        @Setting(value = "end_string_not_allowed", expand = Expand.VARIABLES, inject = "END_STRING_NOT_ALLOWED")
        String forbiddenEnd,

        @Setting(value = "regular_expression", expand = Expand.VARIABLES, inject = "REGULAR_EXPRESSION_EXPECTED")
        String regex,

        @Setting(
                value = "regular_expression_not_allowed",
                expand = Expand.VARIABLES,
                inject = "REGULAR_EXPRESSION_NOT_ALLOWED")
        String forbiddenRegex,

        @Setting(value = "allowed_value/value", expand = Expand.VARIABLES)
        List<String> allowed,

        @Setting(
                value = "is_sourcing_values",
                inject = "SOURCING_VALUES",
                help = "Reads the allowed values from another step, into memory.")
        boolean readsAllowed,

        @Setting(value = "sourcing_step", inject = "SOURCING_STEP_NAME")
        String allowedStep,

        @Setting(value = "sourcing_field", inject = "SOURCING_FIELD")
        String allowedField,

        @Setting(value = "error_code", expand = Expand.VARIABLES, inject = "ERROR_CODE")
        String code,

        @Setting(value = "error_description", expand = Expand.VARIABLES, inject = "ERROR_CODE_DESCRIPTION")
        String description) {}
