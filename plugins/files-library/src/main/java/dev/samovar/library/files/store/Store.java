package dev.samovar.library.files.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few operations that make a server or an archive a file system: see {@link StoreFileSystem}. Paths are absolute,
 * with slashes. A store is read-only unless it overrides the last four methods. It must be thread-safe.
 */
public interface Store extends Closeable {
    /** @param modified in epoch milliseconds, or 0 */
    record Entry(String name, boolean folder, long size, long modified) {}

    /** Null if nothing is there. */
    @Nullable
    Entry stat(String path) throws IOException;

    List<Entry> list(String folder) throws IOException;

    /** A transfer that is cut off must throw, and not just end. */
    InputStream read(String path) throws IOException;

    default OutputStream write(String path, boolean append) throws IOException {
        throw readOnly(path);
    }

    default void createFolder(String path) throws IOException {
        throw readOnly(path);
    }

    default void delete(String path, boolean folder) throws IOException {
        throw readOnly(path);
    }

    /** May refuse to replace a file. */
    default void rename(String from, String to) throws IOException {
        throw readOnly(from);
    }

    @Override
    default void close() throws IOException {}

    private static IOException readOnly(String path) {
        return new FileSystemException(path, null, "this kind of location can only be read");
    }
}
