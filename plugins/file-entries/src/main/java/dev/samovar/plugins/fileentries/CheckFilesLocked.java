package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import java.nio.file.Path;

@JobEntry(id = "CHECK_FILES_LOCKED", summary = "Fails if another program holds a lock on one of some files.")
public record CheckFilesLocked(@Setting(".") FileChoice choice) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        for (FileChoice.Line line : choice.lines(previous, context)) {
            for (Path file :
                    choice.select(line.path(context), context.variables().expand(line.wildcard()))) {
                if (FileFacts.isLocked(file)) {
                    throw new SamovarException(ErrorCode.IO, file + " is locked");
                }
            }
        }
        return previous.withSuccess(true);
    }
}
