package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

@JobEntry(id = "WAIT_FOR_FILE", summary = "Waits until a file exists and, on request, has stopped growing.")
public record WaitForFile(
        @Setting(value = "filename", expand = Expand.DEFINED_VARIABLES)
        String fileName,

        @Setting(value = "maximum_timeout", expand = Expand.VARIABLES, help = "In seconds; 0 waits for ever.")
        long timeout,

        @Setting(
                value = "check_cycle_time",
                byDefault = "60",
                expand = Expand.VARIABLES,
                help = "The seconds between two looks.")
        long cycleSeconds,

        @Setting("success_on_timeout") boolean succeedsOnTimeout,
        @Setting("file_size_check") boolean awaitsSteadySize,
        @Setting("add_filename_result") boolean addsToResult)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path file = context.files().resolve(fileName);
        Duration cycle = Duration.ofSeconds(cycleSeconds < 1 ? 60 : cycleSeconds);
        context.log().basic("Waiting for " + file);
        long start = System.nanoTime();
        while (!Files.exists(file)) {
            Duration left = timeout > 0 ? Duration.ofSeconds(timeout).minusNanos(System.nanoTime() - start) : cycle;
            if (left.isNegative()) {
                context.log().basic(file + " has not appeared within " + timeout + " seconds");
                return previous.withSuccess(succeedsOnTimeout);
            }
            context.sleep(left.compareTo(cycle) < 0 ? left : cycle);
        }
        for (long seen = -1; awaitsSteadySize && seen != FileFacts.size(file); context.sleep(cycle)) {
            seen = FileFacts.size(file);
        }
        boolean adds = addsToResult && Files.isRegularFile(file);
        return previous.withSuccess(true).plusFiles(adds ? List.of(ResultFile.of(file, context)) : List.of());
    }
}
