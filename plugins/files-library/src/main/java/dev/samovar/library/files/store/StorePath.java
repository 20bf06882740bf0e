package dev.samovar.library.files.store;

import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path in a {@link StoreFileSystem}. */
final class StorePath implements Path {
    private final StoreFileSystem system;
    private final boolean absolute;
    private final List<String> names;

    /** What the listing that gave this path said of it. */
    final StoreProvider.@Nullable Listed listed;

    StorePath(StoreFileSystem system, boolean absolute, List<String> names, StoreProvider.@Nullable Listed listed) {
        this.system = system;
        this.absolute = absolute;
        this.names = names;
        this.listed = listed;
    }

    private StorePath with(boolean absolute, List<String> names) {
        return new StorePath(system, absolute, names, null);
    }

    StorePath child(StoreProvider.Listed entry) {
        return new StorePath(
                system,
                absolute,
                Stream.concat(names.stream(), Stream.of(entry.entry().name())).toList(),
                entry);
    }

    /** The path as its store takes it. */
    String inStore() {
        return "/" + String.join("/", names);
    }

    @Override
    public StoreFileSystem getFileSystem() {
        return system;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable Path getRoot() {
        return absolute ? with(true, List.of()) : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return names.isEmpty() ? null : getName(names.size() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() <= (absolute ? 0 : 1) ? null : with(absolute, names.subList(0, names.size() - 1));
    }

    @Override
    public int getNameCount() {
        return names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int start, int end) {
        return with(false, names.subList(start, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other.getNameCount() <= names.size()
                && with(absolute, names.subList(0, other.getNameCount())).equals(other);
    }

    @Override
    public boolean endsWith(Path other) {
        int start = names.size() - other.getNameCount();
        return other.isAbsolute()
                ? equals(other)
                : start >= 0 && subpath(start, names.size()).equals(other);
    }

    @Override
    public Path normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names) {
            if (name.equals("..") && !kept.isEmpty()) {
                kept.remove(kept.size() - 1);
            } else if (!name.equals(".") && !(name.equals("..") && absolute)) {
                kept.add(name);
            }
        }
        return with(absolute, kept);
    }

    /** Takes a relative path of any file system, so that a tree can be copied from one to another. */
    @Override
    public Path resolve(Path other) {
        if (other.isAbsolute()) {
            return other;
        }
        List<String> all = new ArrayList<>(names);
        other.forEach(name -> all.add(name.toString()));
        all.removeIf(String::isEmpty);
        return with(absolute, all);
    }

    @Override
    public Path relativize(Path other) {
        if (!other.startsWith(this)) {
            throw new IllegalArgumentException(other + " is not below " + this);
        }
        return other.subpath(names.size(), other.getNameCount());
    }

    @Override
    public URI toUri() {
        return URI.create(Locations.escapeIllegal(toAbsolutePath().toString()));
    }

    @Override
    public Path toAbsolutePath() {
        return absolute ? this : with(true, names);
    }

    @Override
    public Path toRealPath(LinkOption... options) {
        return toAbsolutePath().normalize();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StorePath path
                && system.equals(path.system)
                && absolute == path.absolute
                && names.equals(path.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return absolute ? system.prefix() + inStore().replace("%", "%25") : String.join("/", names);
    }
}
