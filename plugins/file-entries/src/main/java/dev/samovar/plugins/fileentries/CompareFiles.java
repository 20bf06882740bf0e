package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Path;
import java.util.List;

@JobEntry(id = "FILE_COMPARE", summary = "Is true if two files hold the same bytes.")
public record CompareFiles(
        @Setting(value = "filename1", expand = Expand.VARIABLES)
        String firstName,

        @Setting(value = "filename2", expand = Expand.VARIABLES)
        String secondName,

        @Setting("add_filename_result") boolean addsToResult)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path first = context.files().resolve(firstName);
        Path second = context.files().resolve(secondName);
        Result result = previous.withSuccess(Places.haveEqualBytes(first, second));
        return addsToResult
                ? result.plusFiles(List.of(ResultFile.of(first, context), ResultFile.of(second, context)))
                : result;
    }
}
