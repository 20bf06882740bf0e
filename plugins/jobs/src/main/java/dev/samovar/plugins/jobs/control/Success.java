package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;

@JobEntry(id = "SUCCESS", summary = "Makes the result true, and forgets earlier errors.")
public record Success() implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        return previous.withSuccess(true);
    }
}
