package dev.samovar.kernel.check;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Finds transformations and jobs in folders. */
public final class KettleFiles {
    private KettleFiles() {}

    /** The given files, and the .ktr and .kjb files at any depth of the given folders, as absolute paths in order. */
    public static List<Path> in(List<Path> paths) {
        Set<Path> found = new TreeSet<>();
        for (Path given : paths) {
            Path path = given.toAbsolutePath().normalize();
            if (Files.isDirectory(path)) {
                walk(path, found);
            } else {
                found.add(path);
            }
        }
        return List.copyOf(found);
    }

    private static void walk(Path folder, Set<Path> found) {
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
                            // macOS leaves a "._" twin of each file in archives and on shares.
                            if ((name.endsWith(".ktr") || name.endsWith(".kjb"))
                                    && !name.startsWith("._")
                                    && !attributes.isOther()) {
                                found.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            if (failure instanceof FileSystemLoopException) {
                                return FileVisitResult.CONTINUE;
                            }
                            throw SamovarException.io("read " + file, failure);
                        }
                    });
        } catch (IOException e) {
            throw SamovarException.io("read " + folder, e);
        }
    }
}
