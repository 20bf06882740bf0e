package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;

@JobEntry(id = "ABORT", summary = "Logs a message and ends the job with an error.")
public record AbortJob(
        @Setting(value = "message", byDefault = "Aborting job.", expand = Expand.VARIABLES)
        String message) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        context.log().error(message);
        context.endJob();
        return previous.failed();
    }
}
