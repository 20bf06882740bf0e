package dev.samovar.library.files.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Turns the calls of {@link Files} into those of one {@link Store}. Files are streams: there is no random access. */
final class StoreProvider extends FileSystemProvider {
    private static final long LISTING_NANOS = 2_000_000_000L;

    private final String scheme;
    private final Store store;
    private final AtomicLong changes = new AtomicLong();

    /** An entry of a listing, which spares a round trip for each file for as long as it is fresh. */
    record Listed(Store.Entry entry, long time, long changes) {}

    StoreProvider(String scheme, Store store) {
        this.scheme = scheme;
        this.store = store;
    }

    private static String name(Path path) throws IOException {
        String name = ((StorePath) path).inStore();
        if (name.chars().anyMatch(c -> c == '\r' || c == '\n' || c == 0)) {
            throw new FileSystemException(name, null, "its name has a line break");
        }
        return name;
    }

    private Store.@Nullable Entry find(Path path) throws IOException {
        Listed listed = ((StorePath) path).listed;
        boolean fresh = listed != null
                && listed.changes() == changes.get()
                && System.nanoTime() - listed.time() < LISTING_NANOS;
        return listed != null && fresh ? listed.entry() : store.stat(name(path));
    }

    private Store.Entry require(Path path) throws IOException {
        Store.Entry entry = find(path);
        if (entry == null) {
            throw new NoSuchFileException(path.toString());
        }
        return entry;
    }

    @Override
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return store.read(name(path));
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        changes.incrementAndGet();
        if (List.of(options).contains(StandardOpenOption.CREATE_NEW) && find(path) != null) {
            throw new FileAlreadyExistsException(path.toString());
        }
        return store.write(name(path), List.of(options).contains(StandardOpenOption.APPEND));
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
            return new StreamChannel(null, newOutputStream(path, options.toArray(new OpenOption[0])), 0);
        }
        long size = require(path).size();
        return new StreamChannel(newInputStream(path), null, size);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> children = new ArrayList<>();
        long version = changes.get();
        for (Store.Entry entry : store.list(name(folder))) {
            // A name from a server must not lead out of the folder that its file is copied to.
            if (!entry.name().matches("(?s)\\.{0,2}|.*[/\\\\].*")) {
                Path child = ((StorePath) folder).child(new Listed(entry, System.nanoTime(), version));
                if (filter.accept(child)) {
                    children.add(child);
                }
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return children.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        changes.incrementAndGet();
        if (find(folder) != null) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        store.createFolder(name(folder));
    }

    @Override
    public void delete(Path path) throws IOException {
        boolean folder = require(path).folder();
        changes.incrementAndGet();
        store.delete(name(path), folder);
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        try (InputStream in = newInputStream(source)) {
            Files.copy(
                    in,
                    target,
                    Arrays.stream(options)
                            .filter(StandardCopyOption.REPLACE_EXISTING::equals)
                            .toArray(CopyOption[]::new));
        }
    }

    /** Where the server does not replace a file, the old one is put aside until the new one is in place. */
    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        changes.incrementAndGet();
        if (source.equals(target)) {
            return;
        }
        if (!List.of(options).contains(StandardCopyOption.REPLACE_EXISTING) && find(target) != null) {
            throw new FileAlreadyExistsException(target.toString());
        }
        try {
            store.rename(name(source), name(target));
        } catch (IOException refused) {
            Store.Entry old = find(target);
            if (old == null || old.folder() || find(source) == null) {
                throw refused;
            }
            String aside = name(target) + ".samovar-" + Long.toHexString(System.nanoTime());
            store.rename(name(target), aside);
            try {
                store.rename(name(source), name(target));
            } catch (IOException e) {
                store.rename(aside, name(target));
                throw e;
            }
            store.delete(aside, false);
        }
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        return one.normalize().equals(other.normalize());
    }

    @Override
    public boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        require(path);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (type != BasicFileAttributes.class) {
            throw new UnsupportedOperationException(type.getName());
        }
        return type.cast(new Facts(require(path)));
    }

    private record Facts(Store.Entry entry) implements BasicFileAttributes {
        @Override
        public FileTime lastModifiedTime() {
            return FileTime.fromMillis(entry.modified());
        }

        @Override
        public FileTime lastAccessTime() {
            return lastModifiedTime();
        }

        @Override
        public FileTime creationTime() {
            return lastModifiedTime();
        }

        @Override
        public boolean isRegularFile() {
            return !entry.folder();
        }

        @Override
        public boolean isDirectory() {
            return entry.folder();
        }

        @Override
        public boolean isSymbolicLink() {
            return false;
        }

        @Override
        public boolean isOther() {
            return false;
        }

        @Override
        public long size() {
            return entry.size();
        }

        @Override
        public @Nullable Object fileKey() {
            return null;
        }
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public String getScheme() {
        return scheme;
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }
}
