package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import java.nio.file.Path;
import java.util.function.Predicate;

@JobEntry(id = "DELETE_RESULT_FILENAMES", summary = "Takes files out of the result. The files themselves stay.")
public record ForgetResultFiles(@Setting(".") ResultFileFilter filter) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Predicate<Path> chosen = filter.test(false, context);
        return previous.withSuccess(true)
                .withFiles(previous.files().stream()
                        .filter(file -> !chosen.test(file.path()))
                        .toList());
    }
}
