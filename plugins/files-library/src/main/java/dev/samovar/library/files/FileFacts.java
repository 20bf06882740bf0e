package dev.samovar.library.files;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Date;

/** What Kettle reports about a file, in its spelling. */
public final class FileFacts {
    private FileFacts() {}

    public static String shortName(Path path) {
        Path name = path.getFileName();
        return name == null ? "" : name.toString();
    }

    /** What follows the last dot. A name that starts with its only dot has none. */
    public static String extension(Path path) {
        String name = shortName(path);
        int dot = name.lastIndexOf('.');
        return dot < 1 ? "" : name.substring(dot + 1);
    }

    public static String folder(Path path) {
        Path parent = path.getParent();
        return parent == null ? "" : parent.toString();
    }

    public static String rootUrl(Path path) {
        Path root = path.getRoot();
        return root == null ? "" : FileAccess.url(root);
    }

    /** "file", "folder", or "imaginary" for what does not exist. */
    public static String type(Path path) {
        if (Files.isDirectory(path)) {
            return "folder";
        }
        return Files.exists(path) ? "file" : "imaginary";
    }

    public static long size(Path path) {
        try {
            return Files.size(path);
        } catch (IOException e) {
            throw SamovarException.io("read " + path, e);
        }
    }

    public static Date modified(Path path) {
        try {
            return new Date(Files.getLastModifiedTime(path).toMillis());
        } catch (IOException e) {
            throw SamovarException.io("read " + path, e);
        }
    }

    public static boolean isHidden(Path path) {
        try {
            return Files.isHidden(path);
        } catch (IOException e) {
            throw SamovarException.io("read " + path, e);
        }
    }

    /** Whether another program holds the file so that it cannot be taken. A missing file is not locked. */
    public static boolean isLocked(Path path) {
        if (!isLocal(path) || !Files.isRegularFile(path)) {
            return false;
        }
        boolean writable = Files.isWritable(path);
        try (var channel = java.nio.channels.FileChannel.open(
                        path, writable ? StandardOpenOption.WRITE : StandardOpenOption.READ);
                var lock = channel.tryLock(0, Long.MAX_VALUE, !writable)) {
            return lock == null;
        } catch (IOException | java.nio.channels.OverlappingFileLockException e) {
            // Windows refuses to open a file that another program has open.
            return true;
        }
    }

    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(java.nio.file.FileSystems.getDefault());
    }
}
