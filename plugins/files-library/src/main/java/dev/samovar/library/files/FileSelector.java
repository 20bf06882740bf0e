package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Chooses entries of a folder by Kettle's "wildcards", which are regular expressions on the whole short name. */
public final class FileSelector {
    /** Kettle's order of files: by their full names. */
    public static final Comparator<Path> ORDER = Comparator.comparing(Path::toString);

    private final @Nullable Pattern include;
    private final @Nullable Pattern exclude;
    private final boolean subfolders;
    private final Kind kind;

    public enum Kind {
        @Codes(value = "all_files", fallback = true)
        FILES_AND_FOLDERS,
        @Codes("only_files")
        FILES,
        @Codes("only_folders")
        FOLDERS
    }

    /** An empty {@code include} takes everything, and an empty {@code exclude} leaves nothing out. */
    public FileSelector(String include, String exclude, boolean subfolders, Kind kind) {
        this.include = compile(include);
        this.exclude = compile(exclude);
        this.subfolders = subfolders;
        this.kind = kind;
    }

    public static FileSelector files(String include, String exclude, boolean subfolders) {
        return new FileSelector(include, exclude, subfolders, Kind.FILES);
    }

    private static @Nullable Pattern compile(String wildcard) {
        try {
            return wildcard.isEmpty() ? null : Pattern.compile(wildcard);
        } catch (PatternSyntaxException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "The wildcard '" + wildcard + "' is not a regular expression: " + e.getDescription()
                            + ". Write .*\\.csv for *.csv",
                    e);
        }
    }

    /** Whether a short name passes both wildcards. */
    public boolean matches(String name) {
        return (include == null || include.matcher(name).matches())
                && (exclude == null || !exclude.matcher(name).matches());
    }

    /** What is chosen in a folder, in {@link #ORDER}. For a file, the file itself; for a missing path, nothing. */
    public List<Path> select(Path fileOrFolder) {
        if (Files.isDirectory(fileOrFolder)) {
            return find(fileOrFolder);
        }
        return Files.exists(fileOrFolder) ? List.of(fileOrFolder) : List.of();
    }

    /**
     * What is chosen below a folder, in {@link #ORDER}. Links are followed, but never in a circle. Outputs that are still
     * being written are not seen.
     */
    public List<Path> find(Path folder) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(
                    folder,
                    EnumSet.of(FileVisitOption.FOLLOW_LINKS),
                    subfolders ? Integer.MAX_VALUE : 1,
                    new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                            return visitFile(path, attributes);
                        }

                        @Override
                        public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                            if (!path.equals(folder) && takes(FileFacts.shortName(path), attributes)) {
                                found.add(path);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path path, IOException failure) {
                            if (failure instanceof FileSystemLoopException
                                    || (failure instanceof NoSuchFileException && !path.equals(folder))) {
                                return FileVisitResult.CONTINUE;
                            }
                            throw SamovarException.io("list " + path, failure);
                        }
                    });
        } catch (IOException e) {
            throw SamovarException.io("list " + folder, e);
        }
        found.sort(ORDER);
        return found;
    }

    private boolean takes(String name, BasicFileAttributes attributes) {
        // Links are followed, so one that still shows as a link leads nowhere.
        if (attributes.isSymbolicLink() || (name.startsWith(".samovar-") && name.endsWith(".tmp"))) {
            return false;
        }
        return kind != (attributes.isDirectory() ? Kind.FILES : Kind.FOLDERS) && matches(name);
    }
}
