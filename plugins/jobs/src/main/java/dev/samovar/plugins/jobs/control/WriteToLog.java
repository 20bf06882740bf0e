package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;

@JobEntry(id = "WRITE_TO_LOG", summary = "Writes a message to the log.")
public record WriteToLog(
        @Setting(value = "logmessage", expand = Expand.VARIABLES)
        String message,

        @Setting(value = "logsubject", expand = Expand.VARIABLES)
        String subject,

        @Setting(value = "loglevel", byDefault = "Basic") String level)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        if (!message.isEmpty()) {
            Log log = subject.isEmpty() ? context.log() : context.log().withSubject(subject);
            log.log(LogLevel.parse(level).orElse(LogLevel.BASIC), message);
        }
        return previous.withSuccess(true);
    }

    @Override
    public boolean seesErrors() {
        return true;
    }
}
