package dev.samovar.plugins.text;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Lends objects that are costly to make and not thread-safe, such as parsers, to one worker at a time. */
final class Pool<T> {
    private final ConcurrentLinkedQueue<T> idle = new ConcurrentLinkedQueue<>();
    private final Supplier<T> factory;

    /** Makes the first at once, so that bad settings show before any work starts. */
    Pool(Supplier<T> factory) {
        this.factory = factory;
        idle.add(factory.get());
    }

    T borrow() {
        T item = idle.poll();
        return item == null ? factory.get() : item;
    }

    void giveBack(T item) {
        idle.add(item);
    }
}
