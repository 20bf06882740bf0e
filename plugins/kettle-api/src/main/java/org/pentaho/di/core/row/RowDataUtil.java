package org.pentaho.di.core.row;

import dev.samovar.library.kettle.RowReader;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public class RowDataUtil {
    public static final int OVER_ALLOCATE_SIZE = RowReader.SPARE_FIELDS;

    private RowDataUtil() {}

    public static @Nullable Object[] allocateRowData(int size) {
        return new Object[size + OVER_ALLOCATE_SIZE];
    }

    /** The same array if it is long enough. */
    public static @Nullable Object[] resizeArray(@Nullable Object @Nullable [] row, int size) {
        return row != null && row.length >= size ? row : createResizedCopy(row, size);
    }

    public static @Nullable Object[] createResizedCopy(@Nullable Object @Nullable [] row, int size) {
        if (row == null) {
            return allocateRowData(size);
        }
        return Arrays.copyOf(row, row.length >= size ? row.length : size + OVER_ALLOCATE_SIZE, Object[].class);
    }

    public static @Nullable Object[] addValueData(@Nullable Object[] row, int size, @Nullable Object value) {
        @Nullable Object[] longer = resizeArray(row, size + 1);
        longer[size] = value;
        return longer;
    }

    public static @Nullable Object[] addRowData(@Nullable Object[] row, int size, @Nullable Object[] values) {
        @Nullable Object[] longer = resizeArray(row, size + values.length);
        System.arraycopy(values, 0, longer, size, values.length);
        return longer;
    }

    public static @Nullable Object[] removeItem(@Nullable Object[] row, int index) {
        return removeItems(row, new int[] {index});
    }

    /** The indexes are in ascending order. */
    public static @Nullable Object[] removeItems(@Nullable Object[] row, int[] indexes) {
        return IntStream.range(0, row.length)
                .filter(i -> Arrays.binarySearch(indexes, i) < 0)
                .mapToObj(i -> row[i])
                .toArray();
    }
}
