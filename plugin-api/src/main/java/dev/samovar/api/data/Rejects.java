package dev.samovar.api.data;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.Collections;
import java.util.TreeMap;

/**
 * The rejected rows of one batch. Code that works a column at a time notes a bad row here, puts any value in its
 * place, and goes on. Not thread-safe.
 */
public final class Rejects {
    private final TreeMap<Integer, Rejection> byRow = new TreeMap<>();

    /** Only a row's first rejection counts. */
    public void add(int row, Rejection rejection) {
        byRow.putIfAbsent(row, rejection);
    }

    public void add(int row, String code, String field, String message) {
        add(row, new Rejection(code, field, message));
    }

    /** Appends exactly one value for a row, or throws and appends none. */
    @FunctionalInterface
    public interface RowValue {
        void append(int row, ColumnBuilder into);
    }

    /** Builds a column row by row. A row whose value does not convert, or breaks a rule, is rejected and left null. */
    public Column compute(ValueType type, int size, String code, String field, RowValue value) {
        ColumnBuilder column = new ColumnBuilder(type, size);
        for (int row = 0; row < size; row++) {
            try {
                value.append(row, column);
            } catch (SamovarException e) {
                if (e.code() != ErrorCode.CONVERSION && e.code() != ErrorCode.INVALID_DATA) {
                    throw e;
                }
                add(row, code, field, e.getMessage());
                column.appendNull();
            }
        }
        return column.build();
    }

    public boolean isEmpty() {
        return byRow.isEmpty();
    }

    public boolean contains(int row) {
        return !byRow.isEmpty() && byRow.containsKey(row);
    }

    /** The rejections in the order of their rows. */
    public java.util.NavigableMap<Integer, Rejection> byRow() {
        return Collections.unmodifiableNavigableMap(byRow);
    }
}
