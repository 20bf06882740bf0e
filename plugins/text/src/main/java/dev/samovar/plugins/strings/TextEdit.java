package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import org.jspecify.annotations.Nullable;

/** A change to each text of a column. Null stays null. */
@FunctionalInterface
interface TextEdit {
    /** Defines the edit. */
    @Nullable
    String apply(String text);

    /** The fast path: appends what {@link #apply(String)} would give, or appends nothing and returns false. */
    default boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
        return false;
    }

    /** Edits all rows. One that throws a conversion error is rejected. */
    default Column applyTo(Column column, Rejects rejects, String code, String field) {
        if (column.prefersUtf8()) {
            try {
                Column edited = applyToBytes(column);
                if (edited != null) {
                    return edited;
                }
            } catch (SamovarException e) {
                // The plain path finds the row again, and rejects it.
            }
        }
        return rejects.compute(
                ValueType.STRING,
                column.size(),
                code,
                field,
                (row, into) -> into.appendString(column.isNull(row) ? null : apply(column.getString(row))));
    }

    /** Null if a result has half of a surrogate pair, which UTF-8 cannot hold. */
    private @Nullable Column applyToBytes(Column column) {
        int size = column.size();
        int[] starts = new int[size];
        int[] ends = new int[size];
        Utf8Slice slice = new Utf8Slice();
        Utf8Buffer out = new Utf8Buffer((int) Math.min(column.memorySize() - 7L * size, 1 << 24));
        for (int row = 0; row < size; row++) {
            if (column.isNull(row)) {
                starts[row] = -1;
                continue;
            }
            starts[row] = out.size();
            column.getUtf8(row, slice);
            if (!append(slice.bytes(), slice.start(), slice.end(), out)) {
                String text = apply(column.getString(row));
                if (text == null) {
                    starts[row] = -1;
                } else if (ColumnBuilder.hasLoneSurrogate(text)) {
                    return null;
                } else {
                    out.append(text);
                }
            }
            ends[row] = out.size();
        }
        return Column.ofUtf8(out.bytes(), starts, ends, size);
    }
}
