package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.util.List;

@JobEntry(id = "FILES_EXIST", summary = "Is true if all of some files and folders exist.")
@NoEffect(value = "filename", because = "Kettle reads only the table")
public record FilesExist(@Setting("fields/field") List<Named> names) implements EntryDefinition {
    public record Named(
            @Setting(value = "name", expand = Expand.VARIABLES)
            String name) {}

    @Override
    public Result execute(Result previous, EntryContext context) {
        long missing = names.stream()
                .filter(named -> !FileExists.test(named.name(), context))
                .count();
        return previous.withSuccess(missing == 0).plus(Counter.ERRORS, FileExists.falseIsError(context) ? missing : 0);
    }
}
