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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds transformations and jobs in folders. */
public final class KettleFiles {
    private KettleFiles() {}

    /** The given files, and the .ktr and .kjb files at any depth of the given folders, as absolute paths in order. */
    public static List<Path> in(List<Path> paths) {
        Set<Path> found = new TreeSet<>();
        for (Path given : paths) {
            Path path = given.toAbsolutePath().normalize();
            if (Files.isDirectory(path)) {
                found.addAll(below(path, Integer.MAX_VALUE, KettleFiles::isKettleFile));
            } else {
                found.add(path);
            }
        }
        return List.copyOf(found);
    }

    // macOS leaves a "._" twin of each file in archives and on shares.
    private static boolean isKettleFile(String name) {
        return name.matches("(?is)(?!\\._).*\\.(ktr|kjb)");
    }

    /** The files whose names pass a test. Links are followed. */
    public static List<Path> below(Path folder, int depth, Predicate<String> names) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (names.test(String.valueOf(file.getFileName())) && !attributes.isOther()) {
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
        return found;
    }
}
