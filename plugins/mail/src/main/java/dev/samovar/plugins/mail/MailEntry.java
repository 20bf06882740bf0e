package dev.samovar.plugins.mail;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

@JobEntry(id = "MAIL", summary = "Sends a message about the job, with files from the result.")
public record MailEntry(
        @Setting(".") Envelope envelope,
        @Setting(".") Mailer mailer,
        @Setting("include_files") boolean attaches,
        @Setting("filetypes/filetype") List<ResultFile.Kind> kinds,
        @Setting("zip_files") boolean zips,

        @Setting(value = "zip_name", expand = Expand.VARIABLES)
        String zipName)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Path> files = new ArrayList<>();
        for (ResultFile file : attaches ? previous.files() : List.<ResultFile>of()) {
            if (kinds.contains(file.kind()) && Files.isRegularFile(file.path())) {
                files.add(file.path());
            } else if (kinds.contains(file.kind())) {
                context.log().basic(file.path() + " is no longer there, and is not attached");
            }
        }
        mailer.send(
                envelope,
                report(previous, context),
                zips
                        ? Attachment.zip(zipName, files)
                        : files.stream().map(Attachment::of).toList(),
                context);
        return previous.withSuccess(true);
    }

    private static List<String> report(Result previous, EntryContext context) {
        Deque<String> callers = new ArrayDeque<>();
        for (Optional<Execution> run = Optional.of(context.execution());
                run.isPresent();
                run = run.get().caller()) {
            callers.push(run.get().file().name());
        }
        return List.of(
                "JobName : " + context.execution().file().name(),
                "Directory : " + FileFacts.folder(context.execution().file().path()),
                "JobEntry : " + context.name(),
                "Path : " + String.join(" > ", callers),
                "",
                "Previous results:",
                "Job entry Nr : " + previous.entryNumber(),
                "Errors : " + previous.errors(),
                "Lines read : " + previous.count(Counter.READ),
                "Lines written : " + previous.count(Counter.WRITTEN),
                "Lines input : " + previous.count(Counter.INPUT),
                "Lines output : " + previous.count(Counter.OUTPUT),
                "Lines updated : " + previous.count(Counter.UPDATED),
                "Lines rejected : " + previous.count(Counter.REJECTED),
                "Script exit status : " + previous.exitStatus(),
                "Result : " + previous.success(),
                "");
    }
}
