package dev.samovar.plugins.jobs.condition;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;

/** A test of a number or date against values that are given as text. Bind it to ".". */
public record Comparison(
        @Setting("successnumbercondition") Operator operator,

        @Setting(
                value = "comparevalue",
                expand = Expand.VARIABLES,
                help = "For a list, the values with commas between them.")
        String value,

        @Setting(value = "minvalue", expand = Expand.VARIABLES)
        String minimum,

        @Setting(value = "maxvalue", expand = Expand.VARIABLES)
        String maximum) {

    public enum Operator {
        @Codes(value = "equal", fallback = true)
        EQUAL,
        @Codes("different")
        DIFFERENT,
        @Codes("smaller")
        SMALLER,
        @Codes("smallequal")
        SMALLER_OR_EQUAL,
        @Codes("greater")
        GREATER,
        @Codes("greaterequal")
        GREATER_OR_EQUAL,
        @Codes("between")
        BETWEEN,
        @Codes("inlist")
        IN_LIST,
        @Codes("notinlist")
        NOT_IN_LIST
    }

    <T extends Comparable<T>> boolean holdsFor(T actual, Function<String, T> parser) {
        return switch (operator) {
            case EQUAL -> actual.compareTo(parser.apply(value)) == 0;
            case DIFFERENT -> actual.compareTo(parser.apply(value)) != 0;
            case SMALLER -> actual.compareTo(parser.apply(value)) < 0;
            case SMALLER_OR_EQUAL -> actual.compareTo(parser.apply(value)) <= 0;
            case GREATER -> actual.compareTo(parser.apply(value)) > 0;
            case GREATER_OR_EQUAL -> actual.compareTo(parser.apply(value)) >= 0;
            case BETWEEN -> isBetween(actual, parser.apply(minimum), parser.apply(maximum));
            case IN_LIST, NOT_IN_LIST ->
                items().anyMatch(item -> actual.compareTo(parser.apply(item)) == 0) == (operator == Operator.IN_LIST);
        };
    }

    Stream<String> items() {
        return Arrays.stream(value.split(",", 0)).map(String::strip);
    }

    private <T extends Comparable<T>> boolean isBetween(T actual, T low, T high) {
        if (low.compareTo(high) > 0) {
            throw SamovarException.invalid("minvalue", "is " + minimum + ", which is above the maximum " + maximum);
        }
        return actual.compareTo(low) >= 0 && actual.compareTo(high) <= 0;
    }

    static BigDecimal number(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw unreadable(text, "a number");
        }
    }

    static SamovarException unreadable(String text, String wanted) {
        return Variables.firstReference(text)
                .map(name ->
                        new SamovarException(ErrorCode.UNDEFINED_VARIABLE, "The variable " + name + " is not defined"))
                .orElseGet(() -> new SamovarException(ErrorCode.CONVERSION, "'" + text + "' is not " + wanted));
    }
}
