package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Files;
import java.nio.file.Path;

@JobEntry(id = "COPY_FILES", summary = "Copies files, or those in a folder that match a wildcard.")
public record CopyFiles(
        @Setting(".") Transfers transfers,

        @Setting(value = "overwrite_files", help = "Otherwise an existing file is left as it is, and that is no error.")
        boolean overwrites,

        @Setting("remove_source_files") boolean removesSources)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        Tally tally = new Tally(context);
        transfers.forEach(
                previous,
                context,
                removesSources,
                tally,
                transfer -> copy(transfer.source(), transfer.target(), tally, context));
        return tally.result(previous);
    }

    private void copy(Path source, Path target, Tally tally, EntryContext context) {
        if (Files.isDirectory(source)) {
            Places.folder(target, true);
            return;
        }
        if (Places.isSame(source, target) || (Files.exists(target) && !overwrites)) {
            context.log().basic(source + " is not copied, because " + target + " exists");
            return;
        }
        FileOperations.requireFolderOf(target, true);
        FileOperations.copy(context.files(), source, target);
        if (removesSources) {
            FileOperations.delete(source);
        }
        if (transfers.addsToResult()) {
            tally.addToResult(target);
        }
        tally.done("Copied " + source + " to " + target);
    }
}
