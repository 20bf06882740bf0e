package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.NameStamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

@JobEntry(id = "COPY_MOVE_RESULT_FILENAMES", summary = "Copies, moves or deletes the files in the result.")
public record ProcessResultFiles(
        @Setting(value = "action", byDefault = "copy") Action action,
        @Setting(".") ResultFileFilter filter,
        @Setting("destination_folder") String destination,
        @Setting("CreateDestinationFolder") boolean createsFolder,
        @Setting("OverwriteFile") boolean overwrites,
        @Setting(".") NameStamp stamp,
        @Setting("AddDateBeforeExtension") boolean stampsBeforeExtension,

        @Setting(value = "RemovedSourceFilename", help = "Takes the source out of the result.")
        boolean forgetsSources,

        @Setting("AddDestinationFilename") boolean addsToResult,
        @Setting(".") SuccessRule rule)
        implements EntryDefinition {

    public enum Action {
        COPY,
        MOVE,
        DELETE
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Optional<Path> folder = action == Action.DELETE
                ? Optional.empty()
                : Optional.of(Places.folder(Places.output(destination, context), createsFolder));
        Predicate<Path> chosen = filter.test(action != Action.COPY, context);
        Tally tally = new Tally(context, rule);
        Set<Path> forgotten = new HashSet<>();
        for (ResultFile file : previous.files()) {
            Path source = file.path();
            if (chosen.test(source)) {
                tally.attempt(() -> {
                    if (folder.isEmpty()) {
                        FileOperations.delete(source);
                        tally.done("Deleted " + source);
                        forgotten.add(source);
                    } else if (transfer(source, folder.get(), tally, context) && forgetsSources) {
                        forgotten.add(source);
                    }
                });
            }
        }
        List<ResultFile> kept = previous.files().stream()
                .filter(file -> !forgotten.contains(file.path()))
                .toList();
        return tally.result(previous.withFiles(kept), Counter.WRITTEN);
    }

    private boolean transfer(Path source, Path folder, Tally tally, EntryContext context) {
        FileOperations.requireFile(source);
        Path target = Stamps.add(folder.resolve(FileFacts.shortName(source)), stamp, stampsBeforeExtension, new Date());
        if (Places.isSame(source, target) || (Files.exists(target) && !overwrites)) {
            context.log().basic(source + " is passed over, because " + target + " exists");
            return false;
        }
        if (action == Action.COPY) {
            FileOperations.copy(context.files(), source, target);
        } else {
            FileOperations.move(context.files(), source, target);
        }
        if (addsToResult) {
            tally.addToResult(target);
        }
        tally.done(source + " is now at " + target);
        return true;
    }
}
