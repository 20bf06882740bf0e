package dev.samovar.plugins.database.common;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;

/** Keeps the results of repeated queries in one layout. */
public final class Layout {
    private Layout() {}

    /** The batch with the wanted fields. Values of another type are converted, since types can follow the values. */
    public static Batch conform(Batch batch, Schema wanted, Conversions conversions) {
        if (batch.schema().size() != wanted.size()) {
            throw new SamovarException(
                    ErrorCode.LAYOUT_MISMATCH,
                    "The query gave the columns " + batch.schema() + " in place of " + wanted);
        }
        Column[] columns = new Column[wanted.size()];
        for (int i = 0; i < columns.length; i++) {
            Field field = batch.schema().field(i);
            ValueType type = wanted.field(i).type();
            columns[i] = field.type() == type ? batch.column(i) : convert(batch.column(i), field, type, conversions);
        }
        return Batch.of(wanted, batch.size(), columns);
    }

    private static Column convert(Column column, Field field, ValueType type, Conversions conversions) {
        Column converted = conversions.converter(field, type).convert(column);
        ValueComparator comparator = conversions.comparator(field, field.withType(type));
        for (int row = 0; row < column.size(); row++) {
            if (field.type().isNumeric() && comparator.compare(column, row, converted, row) != 0) {
                throw new SamovarException(
                        ErrorCode.LAYOUT_MISMATCH,
                        "The query gave " + column.get(row) + " for the " + type.label() + " field '" + field.name()
                                + "'. Use CAST to give the column one type");
            }
        }
        return converted;
    }
}
