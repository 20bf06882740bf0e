package dev.samovar.kernel.plugin;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Small file operations that the plugin host needs in several places. */
final class Folders {
    private Folders() {}

    /** The entries of a folder in the order of their names, or none if there is no such folder. */
    static List<Path> list(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) {
                entries.add(entry);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            return entries;
        }
        Collections.sort(entries);
        return entries;
    }

    /** Removes what it can. What is left goes when a later process sweeps. */
    static void deleteQuietly(Path path) {
        try {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                for (Path entry : list(path)) {
                    deleteQuietly(entry);
                }
            }
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // See above.
        }
    }

    /** Gives a file that never changes a second name, which outlives the first. */
    static void link(Path link, Path existing) throws IOException {
        try {
            Files.createLink(link, existing);
        } catch (FileSystemException | UnsupportedOperationException e) {
            Files.copy(existing, link);
        }
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }
}
