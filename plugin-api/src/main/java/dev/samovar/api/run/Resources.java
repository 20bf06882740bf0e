package dev.samovar.api.run;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.Transactional;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Objects that end together: committed on success, then closed, newest first. Thread-safe. For engines and test kits. */
public final class Resources implements Transactional {
    private final Map<Object, Slot> byKey = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> owned = new java.util.concurrent.ConcurrentLinkedDeque<>();

    /** Locked on its own, so that a slow factory holds up only those who want the same key. */
    private static final class Slot {
        @Nullable
        Object value;
    }

    public <T extends AutoCloseable> T own(T resource) {
        owned.addFirst(resource);
        return resource;
    }

    public <T> T shared(Object key, Class<T> type, Supplier<T> factory) {
        Slot slot = byKey.computeIfAbsent(List.of(type, key), unused -> new Slot());
        synchronized (slot) {
            if (slot.value == null) {
                slot.value = factory.get();
                if (slot.value instanceof AutoCloseable resource) {
                    own(resource);
                }
            }
            return type.cast(slot.value);
        }
    }

    @Override
    public void commit() {
        for (AutoCloseable resource : owned) {
            if (resource instanceof Transactional work) {
                work.commit();
            }
        }
    }

    /** Closes everything, and then throws the first failure, if any. */
    @Override
    public void close() {
        Throwable first = null;
        for (AutoCloseable resource = owned.pollFirst(); resource != null; resource = owned.pollFirst()) {
            try {
                resource.close();
            } catch (Exception | LinkageError | RunStopped e) {
                first = first == null ? e : first;
            }
        }
        byKey.clear();
        if (first instanceof RunStopped stopped) {
            throw stopped;
        }
        if (first != null) {
            throw first instanceof SamovarException explained
                    ? explained
                    : new SamovarException(ErrorCode.IO, "Cannot close a resource: " + first, first);
        }
    }
}
