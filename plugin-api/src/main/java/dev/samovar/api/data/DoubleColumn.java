package dev.samovar.api.data;

import org.jspecify.annotations.Nullable;

final class DoubleColumn extends Column {
    final double[] values;
    final boolean @Nullable [] nulls;

    DoubleColumn(double[] values, boolean @Nullable [] nulls, int size) {
        super(ValueType.NUMBER, size);
        this.values = values;
        this.nulls = nulls;
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public double getDouble(int row) {
        return values[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public boolean mayHaveNulls() {
        return nulls != null;
    }

    @Override
    long valueBytes() {
        return 64 + 9L * size();
    }

    @Override
    Column pick(int[] rows, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = rows[i] < 0 ? 0 : values[rows[i]];
        }
        return new DoubleColumn(picked, pickNulls(nulls, rows, count), count);
    }
}
