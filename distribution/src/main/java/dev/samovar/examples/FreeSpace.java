package dev.samovar.examples;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

@JobEntry(id = "FREE_SPACE", summary = "Is true if a folder's disk has enough free space.")
public record FreeSpace(
        @Setting(value = "folder", expand = Expand.DEFINED_VARIABLES)
        String folder,

        @Setting(value = "megabytes", expand = Expand.VARIABLES)
        long megabytes)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        Path path = context.files().resolve(folder);
        try {
            long free = Files.getFileStore(path).getUsableSpace() >> 20;
            context.log().basic(path + " has " + free + " MB free");
            return previous.withSuccess(free >= megabytes);
        } catch (IOException e) {
            throw SamovarException.io("measure " + path, e);
        }
    }
}
