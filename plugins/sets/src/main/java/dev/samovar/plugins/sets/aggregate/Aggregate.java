package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One output field of a grouping step.
 *
 * @param rows which rows of a batch count, or null for all
 * @param subject the values that the accumulator takes from the rows that count
 * @param finisher changes the accumulator's results into the field's values
 */
public record Aggregate(
        Field field,
        @Nullable Function<Batch, int[]> rows,
        Function<Batch, Column> subject,
        Accumulator accumulator,
        UnaryOperator<Column> finisher) {

    public Aggregate(Field field, Function<Batch, Column> subject, Accumulator accumulator) {
        this(field, null, subject, accumulator, column -> column);
    }

    /** With zero or an empty text in place of null, if {@code KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO} asks for that. */
    public Aggregate withNullSwitch(Variables variables) {
        Object zero = switch (field.type()) {
            case INTEGER -> 0L;
            case NUMBER -> 0.0;
            case BIG_NUMBER -> BigDecimal.ZERO;
            case STRING -> "";
            default -> null;
        };
        if (zero == null || !variables.isOn("KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO")) {
            return this;
        }
        return new Aggregate(field, rows, subject, accumulator, results -> {
            Column values = finisher.apply(results);
            ColumnBuilder filled = new ColumnBuilder(field.type(), values.size());
            for (int row = 0; row < values.size(); row++) {
                filled.append(values.isNull(row) ? zero : values.get(row));
            }
            return filled.build();
        });
    }

    /** The values of a field, in this type. */
    public static Function<Batch, Column> values(Schema input, int field, ValueType type, Conversions conversions) {
        if (input.field(field).type() == type && !type.isText()) {
            return batch -> batch.column(field);
        }
        ValueConverter converter = conversions.converter(input.field(field), type);
        return batch -> converter.convert(batch.column(field));
    }

    /** A value that is not null for each row. */
    public static Column everyRow(Batch batch) {
        return Column.ofLongs(ValueType.BOOLEAN, new long[batch.size()], null, batch.size());
    }

    void add(Batch batch, int[] groups, int groupCount) {
        if (rows == null) {
            accumulator.add(subject.apply(batch), groups, groupCount);
            return;
        }
        int[] chosen = rows.apply(batch);
        if (chosen.length > 0) {
            int[] chosenGroups = new int[chosen.length];
            for (int i = 0; i < chosen.length; i++) {
                chosenGroups[i] = groups[chosen[i]];
            }
            accumulator.add(subject.apply(batch.select(chosen, chosen.length)), chosenGroups, groupCount);
        }
    }
}
