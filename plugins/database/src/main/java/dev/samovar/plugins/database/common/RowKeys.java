package dev.samovar.plugins.database.common;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.library.database.Parameters;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Makes the values of some fields of a row into an object that a hash table can hold. */
public final class RowKeys {
    private static final Object NULL = new Object();

    private RowKeys() {}

    public static Object of(Batch batch, int[] fields, int row, Conversions conversions) {
        if (fields.length == 1) {
            return value(batch.column(fields[0]), row, conversions);
        }
        Object[] values = new Object[fields.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(batch.column(fields[i]), row, conversions);
        }
        return Arrays.asList(values);
    }

    private static Object value(Column column, int row, Conversions conversions) {
        if (conversions.isNull(column, row)) {
            return NULL;
        }
        return switch (column.type()) {
            case BIG_NUMBER -> column.getDecimal(row).stripTrailingZeros();
            case DATE, TIMESTAMP -> Parameters.timestamp(column, row).toInstant();
            case BINARY -> ByteBuffer.wrap((byte[]) requireNonNull(column.get(row)));
            default -> requireNonNull(column.get(row));
        };
    }
}
