package dev.samovar.api.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.samovar.api.error.SamovarException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An output that is written beside its target and takes the target's place, or is added to it, only on {@link
 * #commit}. Devices and pipes are written directly. Hand it to {@code RunContext.own}, and the engine commits it when
 * the step has finished. Not thread-safe.
 */
public final class StagedFile implements Transactional {
    /** A file lock excludes other processes only. */
    private static final Object APPENDING = new Object();

    /** An append up to this size waits in memory: a loop that adds a line in each turn then makes no temporary files. */
    private static final int MAX_HELD = 1 << 13;

    private final FileAccess.Host host;
    private final Path target;
    private final boolean append;
    private final boolean direct;
    private final Path written;
    private Runnable untrack = () -> {};
    private @Nullable ByteArrayOutputStream held;
    private @Nullable OutputStream open;
    private boolean done;

    StagedFile(Path name, boolean append, FileAccess.Host host) {
        this.append = append;
        this.host = host;
        try {
            if (Files.isDirectory(name)) {
                throw new FileSystemException(name.toString(), null, "it is a folder");
            }
            boolean exists = Files.exists(name);
            if (exists && !Files.isWritable(name)) {
                throw new AccessDeniedException(name.toString());
            }
            direct = host.writesDirectly() || isStandardStream(name) || (exists && !Files.isRegularFile(name));
            target = direct ? name : followLinks(name);
            written = direct
                    ? target
                    : target.resolveSibling(".samovar-"
                            + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
            boolean isLocal = target.getFileSystem().equals(java.nio.file.FileSystems.getDefault());
            if (append && !direct && isLocal && (exists || Files.isWritable(written.resolveSibling(".")))) {
                held = new ByteArrayOutputStream();
                return;
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + name, e);
        }
        try {
            start();
        } catch (IOException e) {
            close();
            throw SamovarException.io("write " + name, e);
        }
    }

    private void start() throws IOException {
        if (direct) {
            open = Files.newOutputStream(
                    target, CREATE, WRITE, append || isStandardStream(target) ? APPEND : TRUNCATE_EXISTING);
            return;
        }
        untrack = host.track(written);
        open = Files.newOutputStream(written, CREATE_NEW, WRITE);
        PosixFileAttributeView staged = Files.getFileAttributeView(written, PosixFileAttributeView.class);
        if (staged != null && Files.exists(target)) {
            var old = Files.readAttributes(target, java.nio.file.attribute.PosixFileAttributes.class);
            staged.setPermissions(old.permissions());
            if (!append) {
                keepOwners(staged, old);
            }
        }
    }

    private static void keepOwners(PosixFileAttributeView staged, java.nio.file.attribute.PosixFileAttributes old)
            throws IOException {
        try {
            staged.setGroup(old.group());
            staged.setOwner(old.owner());
        } catch (FileSystemException e) {
            // Only root may give a file away. It then belongs to the writer, as any new file would.
        }
    }

    // These lead to a regular file when the shell redirects them, and that file must not be replaced.
    private static boolean isStandardStream(Path path) {
        return path.startsWith("/dev/stdout")
                || path.startsWith("/dev/stderr")
                || path.startsWith("/dev/fd")
                || path.startsWith("/proc");
    }

    private static Path followLinks(Path name) throws IOException {
        Path path = name;
        for (int hops = 0; Files.isSymbolicLink(path); hops++) {
            if (hops > 40) {
                throw new FileSystemException(name.toString(), null, "too many levels of symbolic links");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    public Path target() {
        return target;
    }

    /**
     * An unbuffered stream that continues after the bytes so far. Closing it frees the file handle and publishes
     * nothing, so a step with many outputs can close one and ask again later.
     */
    public OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                handle(1).write(value);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                handle(length).write(bytes, start, length);
            }

            @Override
            public void close() throws IOException {
                release();
            }
        };
    }

    /** Where the next {@code length} bytes go. */
    private OutputStream handle(int length) throws IOException {
        if (done) {
            throw new IOException("the file is already closed");
        }
        ByteArrayOutputStream early = held;
        if (early != null) {
            if (length <= MAX_HELD - early.size()) {
                return early;
            }
            held = null;
            start();
            early.writeTo(handle(0));
        }
        if (open == null) {
            open = Files.newOutputStream(written, WRITE, APPEND);
        }
        return open;
    }

    private void release() throws IOException {
        OutputStream stream = open;
        open = null;
        if (stream != null) {
            stream.close();
        }
    }

    /** Publishes the bytes. A second call does nothing. */
    @Override
    public void commit() {
        if (done) {
            return;
        }
        try {
            release();
            if (append && !direct) {
                addToTarget();
            } else if (!direct) {
                Files.move(written, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + target, e);
        } finally {
            close();
        }
    }

    private void addToTarget() throws IOException {
        if (!target.getFileSystem().equals(java.nio.file.FileSystems.getDefault())) {
            // A server offers neither a lock nor a way to take bytes back.
            try (OutputStream to = Files.newOutputStream(target, CREATE, WRITE, APPEND)) {
                Files.copy(written, to);
            }
            return;
        }
        synchronized (APPENDING) {
            try (FileChannel to = FileChannel.open(target, CREATE, WRITE, APPEND)) {
                to.lock();
                long before = to.size();
                try {
                    copyTo(to);
                } catch (IOException e) {
                    to.truncate(before);
                    throw e;
                }
            }
        }
    }

    private void copyTo(FileChannel to) throws IOException {
        if (held != null) {
            held.writeTo(Channels.newOutputStream(to));
            return;
        }
        try (FileChannel from = FileChannel.open(written)) {
            long size = from.size();
            for (long copied = 0; copied < size; ) {
                copied += from.transferTo(copied, size - copied, to);
            }
        }
    }

    @Override
    public void close() {
        if (done) {
            return;
        }
        done = true;
        try {
            try {
                release();
            } finally {
                if (!direct && held == null) {
                    Files.deleteIfExists(written);
                }
            }
            untrack.run();
        } catch (IOException e) {
            throw SamovarException.io("remove " + written, e);
        }
    }
}
