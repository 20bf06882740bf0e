package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;

@JobEntry(id = "MSGBOX_INFO", summary = "Writes to the log what Spoon would show in a message box.")
public record MessageBox(
        @Setting(value = "titremessage", expand = Expand.VARIABLES)
        String title,

        @Setting(value = "bodymessage", expand = Expand.VARIABLES)
        String message)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        context.log().basic(title.isEmpty() ? message : title + ": " + message);
        return previous.withSuccess(true);
    }

    @Override
    public boolean seesErrors() {
        return true;
    }
}
