package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.file.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Changes to files that either happen whole or leave things as they were. They work across file systems. */
public final class FileOperations {
    private FileOperations() {}

    /** Writes the bytes of a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Makes sure that the file's folder exists. A missing one is an error unless {@code create}. */
    public static void requireFolderOf(Path file, boolean create) {
        Path folder = file.getParent();
        if (folder == null || Files.isDirectory(folder)) {
            return;
        }
        if (!create) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, "Cannot write " + file + ": the folder " + folder + " does not exist");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw SamovarException.io("create the folder " + folder, e);
        }
    }

    public static void requireFile(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, file + (Files.exists(file) ? " is not a file" : " does not exist"));
        }
    }

    /** Replaces the target at once, when the content is complete. */
    public static void write(FileAccess files, Path target, Content content) {
        try (StagedFile staged = files.replace(target)) {
            try (OutputStream out = new java.io.BufferedOutputStream(staged.stream(), 1 << 16)) {
                content.writeTo(out);
            }
            staged.commit();
        } catch (IOException e) {
            throw SamovarException.io("write " + target, e);
        }
    }

    /** Copies a file over the target, whose folder must exist. */
    public static void copy(FileAccess files, Path source, Path target) {
        if (source.equals(target)) {
            return;
        }
        try (InputStream in = Files.newInputStream(source);
                StagedFile staged = files.replace(target)) {
            try (OutputStream out = staged.stream()) {
                in.transferTo(out);
            }
            // A server may report a broken transfer only when the stream is closed.
            in.close();
            staged.commit();
        } catch (IOException e) {
            throw SamovarException.io("copy " + source + " to " + target, e);
        }
    }

    /** Copies a stream, and lets {@code check} break that off between pieces. */
    public static void transfer(InputStream in, OutputStream out, Runnable check) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
            check.run();
            out.write(buffer, 0, read);
        }
    }

    /** Moves a file over the target. Between file systems, the source goes only once the copy is complete. */
    public static void move(FileAccess files, Path source, Path target) {
        try {
            if (source.getFileSystem().equals(target.getFileSystem())) {
                try {
                    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
                    return;
                } catch (java.nio.file.AtomicMoveNotSupportedException e) {
                    // Another disk: copy instead.
                }
            }
            copy(files, source, target);
            if (FileFacts.isLocal(target)) {
                Files.setLastModifiedTime(target, Files.getLastModifiedTime(source));
            }
            Files.delete(source);
        } catch (IOException e) {
            throw SamovarException.io("move " + source + " to " + target, e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.delete(file);
        } catch (IOException e) {
            throw SamovarException.io("delete " + file, e);
        }
    }
}
