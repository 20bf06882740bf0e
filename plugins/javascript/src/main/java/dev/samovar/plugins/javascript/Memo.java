package dev.samovar.plugins.javascript;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps what is costly to make from a function's arguments, such as a format, for the next row. Not thread-safe. */
final class Memo<K, V> {
    private static final int MOST = 1000;

    private final Map<K, V> made = new HashMap<>();
    private final Function<K, V> maker;

    Memo(Function<K, V> maker) {
        this.maker = maker;
    }

    V get(K key) {
        V value = made.get(key);
        if (value == null) {
            if (made.size() == MOST) {
                made.clear();
            }
            value = maker.apply(key);
            made.put(key, value);
        }
        return value;
    }
}
