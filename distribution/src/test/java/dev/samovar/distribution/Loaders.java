package dev.samovar.distribution;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Lets a test see the class loaders of its plugins, which share nothing with it but the JDK. */
final class Loaders implements AutoCloseable {
    private static final String KEY = "test.loaders";

    private final List<WeakReference<ClassLoader>> noted = new CopyOnWriteArrayList<>();

    Loaders() {
        System.getProperties().put(KEY, (Consumer<ClassLoader>) loader -> noted.add(new WeakReference<>(loader)));
    }

    /** A statement for a class's static initialiser. */
    static String note(String className) {
        return """
                @SuppressWarnings("unchecked") var loaders = (java.util.function.Consumer<ClassLoader>) System.getProperties().get("%s");
                if (loaders != null) loaders.accept(%s.class.getClassLoader());""".formatted(KEY, className);
    }

    void forget() {
        noted.clear();
    }

    int seen() {
        return noted.size();
    }

    long aliveAfterCollection() {
        System.gc();
        return noted.stream().filter(loader -> !loader.refersTo(null)).count();
    }

    @Override
    public void close() {
        System.getProperties().remove(KEY);
    }
}
