package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@JobEntry(id = "CREATE_FILE", summary = "Creates an empty file, and its folders.")
public record CreateFile(
        @Setting(value = "filename", expand = Expand.DEFINED_VARIABLES)
        String fileName,

        @Setting("fail_if_file_exists") boolean mustBeNew,
        @Setting("add_filename_result") boolean addsToResult)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path file = context.files().resolve(fileName);
        FileOperations.requireFolderOf(file, true);
        Result result = addsToResult ? previous.plusFiles(List.of(ResultFile.of(file, context))) : previous;
        try {
            // One call tests and creates, so that jobs can use the file as a lock.
            Files.createFile(file);
            context.log().basic("Created " + file);
            return result.withSuccess(true);
        } catch (FileAlreadyExistsException e) {
            context.log().log(mustBeNew ? LogLevel.ERROR : LogLevel.BASIC, file + " exists already");
            return result.withSuccess(!mustBeNew);
        } catch (IOException e) {
            throw SamovarException.io("create " + file, e);
        }
    }
}
