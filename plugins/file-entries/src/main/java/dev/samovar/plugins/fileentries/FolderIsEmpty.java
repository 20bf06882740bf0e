package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Path;

@JobEntry(id = "FOLDER_IS_EMPTY", summary = "Is true if a folder holds no file, or none that matches a wildcard.")
public record FolderIsEmpty(
        @Setting(value = "foldername", expand = Expand.VARIABLES)
        String folderName,

        @Setting("include_subfolders") boolean subfolders,
        @Setting("specify_wildcard") boolean usesWildcard,

        @Setting(value = "wildcard", expand = Expand.VARIABLES)
        String wildcard)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path folder = Places.folder(context.files().resolve(folderName), false);
        int files = FileSelector.files(usesWildcard ? wildcard : "", "", subfolders)
                .find(folder)
                .size();
        context.log().basic("Found " + files + " file(s) in " + folder);
        return files > 0 && FileExists.falseIsError(context) ? previous.failed() : previous.withSuccess(files == 0);
    }
}
