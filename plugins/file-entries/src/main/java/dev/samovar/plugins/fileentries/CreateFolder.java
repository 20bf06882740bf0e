package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Files;
import java.nio.file.Path;

@JobEntry(id = "CREATE_FOLDER", summary = "Creates a folder, and those above it.")
public record CreateFolder(
        @Setting(value = "foldername", expand = Expand.DEFINED_VARIABLES)
        String folderName,

        @Setting("fail_of_folder_exists") boolean mustBeNew)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path folder = context.files().resolve(folderName);
        if (mustBeNew && Files.exists(folder)) {
            context.log().error(folder + " exists already");
            return previous.withSuccess(false);
        }
        Places.folder(folder, true);
        return previous.withSuccess(true);
    }
}
