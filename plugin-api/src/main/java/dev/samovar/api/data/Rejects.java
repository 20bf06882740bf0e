package dev.samovar.api.data;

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
