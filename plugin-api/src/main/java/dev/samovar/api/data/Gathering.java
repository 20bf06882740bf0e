package dev.samovar.api.data;

import org.jspecify.annotations.Nullable;

/** Copies chosen values of several columns into one. */
final class Gathering {
    private Gathering() {}

    static Column gather(ValueType type, @Nullable Column[] given, int[] sources, int[] rows, int count) {
        Column[] columns = new Column[given.length];
        @Nullable Column[] texts = new Column[given.length];
        boolean utf8 = type.isText();
        boolean lazy = count > 0;
        boolean hasNanos = false;
        for (int i = 0; i < given.length; i++) {
            Column column = given[i];
            if (column != null) {
                columns[i] = column;
                texts[i] = column.sourceText();
                utf8 &= column instanceof Utf8Column;
                lazy &= texts[i] != null;
                hasNanos |= column instanceof LongColumn longs && longs.extraNanos != null;
            }
        }
        Column gathered;
        if (utf8) {
            gathered = texts(type, columns, sources, rows, count);
        } else if (type.isStoredAsLong() && !hasNanos) {
            gathered = longs(type, columns, sources, rows, count);
        } else {
            ColumnBuilder builder = new ColumnBuilder(type, count);
            for (int i = 0; i < count; i++) {
                builder.appendFrom(columns[sources[i]], rows[i]);
            }
            gathered = builder.build();
        }
        return lazy ? gathered.withSourceText(gather(ValueType.STRING, texts, sources, rows, count)) : gathered;
    }

    private static Column longs(ValueType type, Column[] columns, int[] sources, int[] rows, int count) {
        long[] values = new long[count];
        boolean[] nulls = null;
        for (int i = 0; i < count; i++) {
            LongColumn column = (LongColumn) columns[sources[i]];
            values[i] = column.values[rows[i]];
            if (column.isNull(rows[i])) {
                nulls = nulls == null ? new boolean[count] : nulls;
                nulls[i] = true;
            }
        }
        return new LongColumn(type, values, nulls, count);
    }

    private static Column texts(ValueType type, Column[] columns, int[] sources, int[] rows, int count) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        long total = 0;
        for (int i = 0; i < count; i++) {
            Utf8Column column = (Utf8Column) columns[sources[i]];
            starts[i] = column.starts[rows[i]];
            ends[i] = column.ends[rows[i]];
            total += starts[i] < 0 ? 0 : ends[i] - starts[i];
        }
        byte[] bytes = Utf8Column.allocate(total);
        for (int i = 0, position = 0; i < count; i++) {
            if (starts[i] >= 0) {
                int length = ends[i] - starts[i];
                System.arraycopy(((Utf8Column) columns[sources[i]]).bytes, starts[i], bytes, position, length);
                starts[i] = position;
                position += length;
                ends[i] = position;
            }
        }
        return new Utf8Column(type, bytes, starts, ends, count);
    }
}
