package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import java.util.List;

@JobEntry(id = "ADD_RESULT_FILENAMES", summary = "Adds files to the result, for later entries to work on.")
public record AddResultFiles(
        @Setting(".") FileChoice choice,
        @Setting("delete_all_before") boolean clearsFirst) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Tally tally = new Tally(context);
        for (FileChoice.Line line : choice.lines(previous, context)) {
            tally.attempt(() -> choice.select(
                            Places.existing(line.path(context)),
                            context.variables().expand(line.wildcard()))
                    .forEach(tally::addToResult));
        }
        return tally.result(clearsFirst ? previous.withFiles(List.of()) : previous);
    }
}
