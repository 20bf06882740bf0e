package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

@JobEntry(id = "DELETE_FILES", summary = "Deletes files, or those in a folder that match a wildcard.")
public record DeleteFiles(@Setting(".") FileChoice choice) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        // All names are checked first, so that a refused one leaves every file in place.
        Set<Path> files = new LinkedHashSet<>();
        for (FileChoice.Line line : choice.lines(previous, context)) {
            Path path = Removal.path(line.name(), context);
            files.addAll(
                    choice.select(path, Files.isDirectory(path) ? Removal.wildcard(line.wildcard(), context) : ""));
        }
        Tally tally = new Tally(context);
        for (Path file : files) {
            tally.attempt(() -> {
                FileOperations.delete(file);
                tally.done("Deleted " + file);
            });
        }
        return tally.result(previous);
    }
}
