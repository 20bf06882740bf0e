package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.library.files.FileOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Small questions and changes on paths that several entries share. */
final class Places {
    private Places() {}

    /** The path of something that is to be written. An undefined variable in its name is an error. */
    static Path output(String name, Environment environment) {
        return environment.files().resolve(environment.variables().expandDefined(name));
    }

    /** Makes sure that this is a folder. A missing one is an error unless {@code create}. */
    static Path folder(Path folder, boolean create) {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        if (Files.exists(folder)) {
            throw new SamovarException(ErrorCode.IO, folder + " is a file, not a folder");
        }
        if (!create) {
            throw new SamovarException(ErrorCode.MISSING_FILE, "The folder " + folder + " does not exist");
        }
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw SamovarException.io("create the folder " + folder, e);
        }
    }

    static Path existing(Path path) {
        if (!Files.exists(path)) {
            throw new SamovarException(ErrorCode.MISSING_FILE, path + " does not exist");
        }
        return path;
    }

    /** Where something below one folder belongs below another, which may be in another file system. */
    static Path rebase(Path path, Path from, Path to) {
        Path rebased = to;
        for (Path name : from.relativize(path)) {
            rebased = rebased.resolve(name.toString());
        }
        return rebased;
    }

    /** Whether both names lead to one existing file, perhaps through links. */
    static boolean isSame(Path first, Path second) {
        try {
            return Files.exists(second) && Files.isSameFile(first, second);
        } catch (IOException e) {
            throw SamovarException.io("read " + first, e);
        }
    }

    static boolean haveEqualBytes(Path first, Path second) {
        FileOperations.requireFile(first);
        FileOperations.requireFile(second);
        try {
            return Files.size(first) == Files.size(second) && Files.mismatch(first, second) < 0;
        } catch (IOException e) {
            throw SamovarException.io("compare " + first + " with " + second, e);
        }
    }

    static void deleteIfEmpty(Path folder) {
        try (Stream<Path> content = Files.list(folder)) {
            if (!Files.isSymbolicLink(folder) && content.findAny().isEmpty()) {
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw SamovarException.io("delete " + folder, e);
        }
    }
}
