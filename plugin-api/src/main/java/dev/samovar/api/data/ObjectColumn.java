package dev.samovar.api.data;

import java.math.BigDecimal;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

final class ObjectColumn extends Column {
    private final @Nullable Object[] values;

    ObjectColumn(ValueType type, @Nullable Object[] values, int size) {
        super(type, size);
        this.values = values;
    }

    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    @Override
    public boolean isNullOrEmpty(int row) {
        return values[row] == null || (values[row] instanceof String text && text.isEmpty());
    }

    @Override
    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row] instanceof Timestamp time ? time.getTime() : super.getLong(row);
    }

    @Override
    public String getString(int row) {
        return values[row] instanceof String text ? text : super.getString(row);
    }

    @Override
    public BigDecimal getDecimal(int row) {
        return values[row] instanceof BigDecimal number ? number : super.getDecimal(row);
    }

    @Override
    long valueBytes() {
        long bytes = 64 + 4L * size();
        for (int row = 0; row < size(); row++) {
            Object value = values[row];
            if (value instanceof String text) {
                bytes += 44 + 2L * text.length();
            } else if (value instanceof byte[] binary) {
                bytes += 16 + binary.length;
            } else if (value != null) {
                bytes += 64;
            }
        }
        return bytes;
    }

    @Override
    Column pick(int[] rows, int count) {
        @Nullable Object[] picked = new Object[count];
        for (int i = 0; i < count; i++) {
            picked[i] = rows[i] < 0 ? null : values[rows[i]];
        }
        return new ObjectColumn(type(), picked, count);
    }
}
