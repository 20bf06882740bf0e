package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.plugins.sets.aggregate.Accumulator;
import dev.samovar.plugins.sets.aggregate.Aggregate;
import dev.samovar.plugins.sets.aggregate.Concatenation;
import dev.samovar.plugins.sets.aggregate.Count;
import dev.samovar.plugins.sets.aggregate.Pick;
import dev.samovar.plugins.sets.aggregate.Sum;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One new field of the Denormaliser. */
public record PivotField(
        @Setting(value = "field_name", inject = "NAME", help = "The field that holds the value.")
        String source,

        @Setting(value = "key_value", expand = Expand.VARIABLES, inject = "KEY_VALUE")
        String key,

        @Setting(value = "target_name", inject = "TARGET_NAME")
        String name,

        @Setting(value = "target_type", inject = "TARGET_TYPE")
        ValueType type,

        @Setting(value = "target_format", inject = "TARGET_FORMAT")
        String mask,

        @Setting(value = "target_length", byDefault = "-1", inject = "TARGET_LENGTH")
        int length,

        @Setting(value = "target_precision", byDefault = "-1", inject = "TARGET_PRECISION")
        int precision,

        @Setting(value = "target_decimal_symbol", inject = "TARGET_DECIMAL")
        String decimal,

        @Setting(value = "target_grouping_symbol", inject = "TARGET_GROUP")
        String grouping,

        @Setting(value = "target_currency_symbol", inject = "TARGET_CURRENCY")
        String currency,

        @Setting(value = "target_null_string", help = "A value with this text, in any case, counts as null.")
        String nullText,

        @Setting(
                value = "target_aggregation_type",
                inject = "TARGET_AGGREGATION",
                help = "What becomes of several values. With none chosen, the last counts.")
        Kind kind) {

    public enum Kind {
        @Codes({"-", ""})
        NONE,
        SUM,
        AVERAGE,
        @Codes({"MIN", "Minimum"})
        MIN,
        @Codes({"MAX", "Maximum"})
        MAX,
        @Codes({"COUNT_ALL", "Number of Values"})
        COUNT,
        @Codes({"CONCAT_COMMA", "Concatenate strings separated by ,"})
        CONCAT
    }

    Field field() {
        return Field.of(name, type)
                .withSize(length, precision)
                .withFormat(TextFormat.DEFAULT.withMask(mask).withSymbols(decimal, grouping, currency));
    }

    Aggregate aggregate(Schema input, Function<Batch, int[]> rows, Workspace workspace, Variables variables) {
        Conversions conversions = workspace.conversions();
        int index = input.indexOf(source);
        Field given = input.field(index);
        // The field's mask reads a date. Numbers, as in Kettle, are read by the mask of their source.
        Field from = given.type().isText() && type.isTemporal() && !mask.isEmpty() ? given.withMask(mask) : given;
        Field working = switch (kind) {
            case COUNT -> Field.of(name, ValueType.INTEGER);
            case CONCAT -> type.isText() ? field() : from.withType(ValueType.STRING);
            // Numbers that become texts are compared as numbers.
            case MIN, MAX -> type.isText() ? from : field();
            default -> field();
        };
        Accumulator accumulator = switch (kind) {
            case NONE -> Pick.LAST_WITH_NULL.of(working, false, conversions);
            case SUM -> new Sum(given, type, Sum.Kind.TOTAL, conversions);
            case AVERAGE -> new Sum(given, type, Sum.Kind.AVERAGE, conversions);
            case MIN -> Pick.min(variables).of(working, false, conversions);
            case MAX -> Pick.MAX.of(working, true, conversions);
            case COUNT -> new Count(conversions);
            case CONCAT -> new Concatenation(workspace, ",", true);
        };
        ValueConverter reader = conversions.converter(from, working);
        ValueFormatter formatter = conversions.formatter(given);
        Function<Batch, Column> values = kind == Kind.COUNT
                ? Aggregate::everyRow
                : batch -> reader.convert(withoutNullText(batch.column(index), formatter));
        UnaryOperator<Column> finisher =
                working.type() == type ? column -> column : conversions.converter(working, field())::convert;
        return new Aggregate(field(), rows, values, accumulator, finisher).withNullSwitch(variables);
    }

    private Column withoutNullText(Column values, ValueFormatter formatter) {
        if (nullText.isEmpty()) {
            return values;
        }
        int[] rows = new int[values.size()];
        Arrays.setAll(rows, row -> nullText.equalsIgnoreCase(formatter.format(values, row)) ? -1 : row);
        return values.select(rows, rows.length);
    }
}
