package dev.samovar.api.data;

import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import org.jspecify.annotations.Nullable;

final class LongColumn extends Column {
    final long[] values;
    final boolean @Nullable [] nulls;

    /** Like Kettle's, a Date from a database keeps the nanoseconds beyond its millisecond, to be written back. */
    final int @Nullable [] extraNanos;

    LongColumn(ValueType type, long[] values, boolean @Nullable [] nulls, int size) {
        this(type, values, nulls, null, size);
    }

    LongColumn(ValueType type, long[] values, boolean @Nullable [] nulls, int @Nullable [] extraNanos, int size) {
        super(type, size);
        this.extraNanos = extraNanos;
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
        if (extraNanos != null && extraNanos[row] != 0) {
            Timestamp exact = new Timestamp(values[row]);
            exact.setNanos(exact.getNanos() + extraNanos[row]);
            return exact;
        }
        return type() == ValueType.DATE ? new Date(values[row]) : Boolean.valueOf(values[row] != 0);
    }

    @Override
    public boolean mayHaveNulls() {
        return nulls != null;
    }

    @Override
    public long[] copyLongs() {
        return Arrays.copyOf(values, size());
    }

    @Override
    public boolean mayHaveFinerDates() {
        return extraNanos != null;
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
        int[] nanos = null;
        if (extraNanos != null) {
            nanos = new int[count];
            for (int i = 0; i < count; i++) {
                nanos[i] = rows[i] < 0 ? 0 : extraNanos[rows[i]];
            }
        }
        return new LongColumn(type(), picked, pickNulls(nulls, rows, count), nanos, count);
    }
}
