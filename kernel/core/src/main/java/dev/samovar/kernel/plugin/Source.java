package dev.samovar.kernel.plugin;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One thing that a user has dropped in, as it was when the folders were last looked at. */
record Source(Path path, Form form, List<FileVersion> files) {
    private static final int MAX_FOLDER_DEPTH = 6;

    enum Form {
        JAR,
        FOLDER,
        JAVA_FILE
    }

    /** {@code stamp} changes whenever the file does, and can be part of a file name. */
    record FileVersion(Path path, String stamp) {
        static FileVersion of(Path path) throws IOException {
            // The inode's change time catches a copy that has kept both the size and the date.
            boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
            Map<String, Object> attributes =
                    Files.readAttributes(path, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime");
            return new FileVersion(
                    path,
                    attributes.get("size") + "-" + nanos(attributes.get("lastModifiedTime")) + "-"
                            + nanos(attributes.get("ctime")));
        }

        private static String nanos(@Nullable Object time) {
            return time instanceof FileTime known ? Long.toHexString(known.to(TimeUnit.NANOSECONDS)) : "0";
        }
    }

    /** In the order of the folders, and then of the names: the order that settles rival claims. */
    static List<Source> scan(List<Path> watched) {
        List<Source> sources = new ArrayList<>();
        for (Path folder : watched) {
            try {
                for (Path path : Folders.list(folder)) {
                    addSource(path, sources);
                }
            } catch (IOException e) {
                throw SamovarException.io("read the plugin folder " + folder, e);
            }
        }
        return sources;
    }

    private static void addSource(Path path, List<Source> sources) throws IOException {
        Form form = hasExtension(path, ".jar") ? Form.JAR : hasExtension(path, ".java") ? Form.JAVA_FILE : Form.FOLDER;
        List<FileVersion> files = new ArrayList<>();
        try {
            if (form == Form.FOLDER) {
                addJars(path, 0, files);
            } else {
                files.add(FileVersion.of(path));
            }
        } catch (NoSuchFileException e) {
            return; // Removed just now, or a dangling link.
        } catch (AccessDeniedException e) {
            files = List.of(new FileVersion(path, "unreadable")); // Loading it will say so.
        }
        if (!files.isEmpty()) {
            sources.add(new Source(path, form, List.copyOf(files)));
        }
    }

    private static void addJars(Path folder, int depth, List<FileVersion> files) throws IOException {
        if (depth > MAX_FOLDER_DEPTH || Folders.name(folder).startsWith(".") || !Files.isDirectory(folder)) {
            return;
        }
        List<Path> entries = Folders.list(folder);
        for (Path entry : entries) {
            if (hasExtension(entry, ".jar")) {
                files.add(FileVersion.of(entry));
            }
        }
        for (Path entry : entries) {
            addJars(entry, depth + 1, files);
        }
    }

    // Names that start with a dot are editors' and uploaders' temporary files.
    private static boolean hasExtension(Path path, String extension) {
        String name = Folders.name(path);
        return !name.startsWith(".") && name.toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
