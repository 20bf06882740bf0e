package dev.samovar.kernel.plugin;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A folder that belongs to this process alone, since two that share a Felix cache crash. It is removed at exit. One that
 * a killed process has left is removed by the next, with the temporary files that it lists.
 */
public final class ProcessFolder implements AutoCloseable {
    private static final String PREFIX = "samovar-process-";
    private static final String LOCK = "lock";
    private static final String NOTE = "temporary-";
    /** Opening and closing a file would drop this process's own lock on it, so these are never probed. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private ProcessFolder(Path parent) throws IOException {
        path = Files.createDirectories(parent).resolve(PREFIX + Folders.randomName());
        OPEN.add(path);
        Files.createDirectory(path);
        if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        }
        // Locked before it gets its name, so that no sweep finds it free.
        lock = FileChannel.open(path.resolve("new"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        Files.move(path.resolve("new"), path.resolve(LOCK));
        for (Path other : Folders.list(parent)) {
            if (Folders.name(other).startsWith(PREFIX) && !OPEN.contains(other) && isAbandoned(other)) {
                remove(other);
            }
        }
    }

    /** In the state folder or, for a user who has none that can be written, in the system's temporary folder. */
    public static ProcessFolder create(Path state) {
        try {
            return new ProcessFolder(state.resolve("run"));
        } catch (IOException unwritable) {
            try {
                return new ProcessFolder(Path.of(System.getProperty("java.io.tmpdir")));
            } catch (IOException e) {
                throw SamovarException.io(
                        "write to " + state + " or to the temporary folder (set SAMOVAR_HOME)", unwritable);
            }
        }
    }

    private boolean isAbandoned(Path other) {
        try {
            // Another user's notes are no reason to delete anything.
            if (!Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
                return false;
            }
            if (!Files.exists(other.resolve(LOCK))) {
                return Files.getLastModifiedTime(other)
                        .toInstant()
                        .isBefore(Instant.now().minus(Duration.ofHours(1)));
            }
            try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                return channel.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    private static void remove(Path folder) {
        try {
            for (Path note : Folders.list(folder)) {
                if (Folders.name(note).startsWith(NOTE) && Files.size(note) > 0) {
                    Files.deleteIfExists(Path.of(Files.readString(note)));
                }
            }
        } catch (IOException | InvalidPathException e) {
            // Another process is sweeping the same folder, or the file is out of reach.
        }
        Folders.deleteQuietly(folder);
    }

    Path path() {
        return path;
    }

    /** Notes a temporary file elsewhere, and gives the action that forgets it again. */
    public Runnable track(Path temporary) {
        if (!temporary.getFileSystem().equals(path.getFileSystem())) {
            return () -> {};
        }
        Path note = path.resolve(NOTE + Folders.randomName());
        try {
            Files.writeString(note, temporary.toAbsolutePath().toString());
        } catch (IOException e) {
            throw SamovarException.io("write " + note, e);
        }
        return () -> Folders.deleteQuietly(note);
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            // The lock goes with the process.
        }
        remove(path);
        OPEN.remove(path);
    }
}
