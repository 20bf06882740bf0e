package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

@JobEntry(id = "DELETE_FILE", summary = "Deletes one file.")
public record DeleteFile(
        @Setting("filename") String fileName,
        @Setting("fail_if_file_not_exists") boolean mustExist) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path file = Removal.path(fileName, context);
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            context.log().log(mustExist ? LogLevel.ERROR : LogLevel.BASIC, "There is no file " + file + " to delete");
            return previous.withSuccess(!mustExist);
        }
        FileOperations.delete(file);
        context.log().basic("Deleted " + file);
        return previous.withSuccess(true);
    }
}
