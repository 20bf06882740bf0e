package dev.samovar.api.data;

import java.util.Date;
import org.jspecify.annotations.Nullable;

final class LongColumn extends Column {
    final long[] values;
    final boolean @Nullable [] nulls;

    LongColumn(ValueType type, long[] values, boolean @Nullable [] nulls, int size) {
        super(type, size);
        this.values = values;
        this.nulls = nulls;
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        if (type() == ValueType.INTEGER) {
            return values[row];
        }
        return type() == ValueType.DATE ? new Date(values[row]) : Boolean.valueOf(values[row] != 0);
    }

    @Override
    long valueBytes() {
        return 64 + 9L * size();
    }

    @Override
    Column pick(int[] rows, int count) {
        long[] picked = new long[count];
        for (int i = 0; i < count; i++) {
            picked[i] = rows[i] < 0 ? 0 : values[rows[i]];
        }
        return new LongColumn(type(), picked, pickNulls(nulls, rows, count), count);
    }
}
