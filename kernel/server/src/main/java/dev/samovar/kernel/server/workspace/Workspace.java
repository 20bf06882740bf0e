package dev.samovar.kernel.server.workspace;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.server.common.Refusal;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A folder that clients name files in. No name leads out of it, by ".." or by a link. */
public final class Workspace {
    private static final int MOST_LISTED = 50_000;

    private final Path root;

    /** {@code path} has forward slashes, and starts at the workspace. */
    public record WorkspaceFile(String path, boolean job, long size, Instant modified) {}

    public Workspace(Path folder) {
        try {
            root = folder.toRealPath();
        } catch (IOException e) {
            throw SamovarException.io("open the workspace " + folder, e);
        }
        if (!Files.isDirectory(root)) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "The workspace " + folder + " is not a folder");
        }
    }

    public Path root() {
        return root;
    }

    /** The real path of a file, which need not exist. The name is relative, or an absolute path within the workspace. */
    public Path resolve(String name) {
        try {
            Path path = root.resolve(name.replace('\\', '/')).normalize();
            Path existing = path;
            while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = requireNonNull(existing.getParent());
            }
            Path real = existing.toRealPath().resolve(existing.relativize(path));
            if (real.startsWith(root)) {
                return real;
            }
        } catch (InvalidPathException e) {
            throw Refusal.badRequest("The name is not a valid path: " + e.getReason());
        } catch (IOException e) {
            // A link that leads nowhere, or in a circle.
        }
        throw Refusal.forbidden(name + " is outside the workspace");
    }

    /** A transformation or job that exists. */
    public Path kettleFile(String name) {
        Path path = resolve(name);
        if (!isKettleFile(path)) {
            throw Refusal.badRequest(name + " is neither a .ktr nor a .kjb file");
        }
        if (!Files.isRegularFile(path)) {
            throw Refusal.notFound("There is no file " + name + " in the workspace");
        }
        return path;
    }

    /** The name of a file in the workspace, or the whole path of any other. */
    public String nameOf(Path path) {
        return path.startsWith(root) ? root.relativize(path).toString().replace('\\', '/') : path.toString();
    }

    public static boolean isKettleFile(Path path) {
        return hasExtension(path, ".ktr") || hasExtension(path, ".kjb");
    }

    private static boolean hasExtension(Path path, String extension) {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT).endsWith(extension);
    }

    /** The transformations and jobs at any depth, by path. Hidden folders and links are passed over. */
    public List<WorkspaceFile> list() throws IOException {
        List<WorkspaceFile> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean hidden = !folder.equals(root)
                        && String.valueOf(folder.getFileName()).startsWith(".");
                return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && isKettleFile(file)) {
                    files.add(new WorkspaceFile(
                            nameOf(file),
                            hasExtension(file, ".kjb"),
                            attributes.size(),
                            attributes.lastModifiedTime().toInstant()));
                }
                if (files.size() > MOST_LISTED) {
                    throw new SamovarException(
                            ErrorCode.LIMIT,
                            "The workspace has more than " + MOST_LISTED + " transformations and jobs");
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE; // What the server cannot read, it cannot run.
            }
        });
        files.sort(Comparator.comparing(WorkspaceFile::path));
        return files;
    }
}
