package dev.samovar.kernel.catalog;

import dev.samovar.api.run.Resources;
import java.util.LinkedHashMap;
import java.util.function.Supplier;

/** A bounded cache that drops what was used longest ago. Thread-safe; each value is made once. */
public final class Cache {
    private final int capacity;
    private final LinkedHashMap<Object, Resources> slots = new LinkedHashMap<>(16, 0.75f, true);

    public Cache(int capacity) {
        this.capacity = capacity;
    }

    public <T> T get(Object key, Class<T> type, Supplier<T> factory) {
        Resources slot;
        synchronized (slots) {
            slot = slots.computeIfAbsent(key, unused -> new Resources());
            if (slots.size() > capacity) {
                slots.remove(slots.keySet().iterator().next());
            }
        }
        return slot.shared("", type, factory);
    }
}
