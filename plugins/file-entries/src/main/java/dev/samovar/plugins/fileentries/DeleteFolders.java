package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JobEntry(id = "DELETE_FOLDERS", summary = "Deletes folders with all that they hold.")
public record DeleteFolders(
        @Setting("fields/field") List<Named> table,

        @Setting(value = "arg_from_previous", help = "Takes the folders from the first field of the result rows.")
        boolean fromRows,

        @Setting(".") SuccessRule rule)
        implements EntryDefinition {

    public record Named(@Setting("name") String name) {}

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Named> names =
                fromRows ? ResultRows.read(previous, context, texts -> new Named(texts.get(0)), "folder") : table;
        List<Path> folders = names.stream()
                .filter(named -> !named.name().isBlank())
                .map(named -> Removal.path(named.name(), context))
                .toList();
        Tally tally = new Tally(context, rule);
        for (Path folder : folders) {
            tally.attempt(() -> {
                if (folder.getParent() == null) {
                    throw new SamovarException(
                            ErrorCode.INVALID_SETTING, "The root folder " + folder + " is never deleted");
                }
                if (Files.exists(folder)) {
                    delete(Places.folder(folder, false), context);
                }
                tally.done("Deleted " + folder);
            });
        }
        return tally.result(previous, Counter.DELETED);
    }

    /** A link is removed, and what it leads to is left alone. */
    private static void delete(Path folder, EntryContext context) {
        try {
            Files.walkFileTree(folder, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    context.throwIfStopped();
                    FileOperations.delete(file);
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException failure) {
                    FileOperations.delete(emptied);
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw SamovarException.io("delete " + folder, e);
        }
    }
}
