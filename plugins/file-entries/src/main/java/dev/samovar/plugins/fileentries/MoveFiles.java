package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.NameStamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;

@JobEntry(id = "MOVE_FILES", summary = "Moves or renames files, or those in a folder that match a wildcard.")
public record MoveFiles(
        @Setting(".") Transfers transfers,
        @Setting(".") NameStamp stamp,
        @Setting("AddDateBeforeExtension") boolean stampsBeforeExtension,
        @Setting("DoNotKeepFolderStructure") boolean flattens,

        @Setting(value = "iffileexists", byDefault = "do_nothing")
        IfExists ifExists,

        @Setting(".") Aside aside,

        @Setting(value = "simulate", help = "Changes no file.")
        boolean simulates,

        @Setting(".") SuccessRule rule)
        implements EntryDefinition {

    private static final String UNIQUE = "ddMMyyyy_HHmmssSSS";

    public enum IfExists {
        DO_NOTHING,
        OVERWRITE_FILE,
        UNIQUE_NAME,
        /** Deletes the source. */
        DELETE_FILE,
        /** Moves the source to another folder. */
        MOVE_FILE,
        FAIL
    }

    /** Where a file goes whose place is taken. */
    public record Aside(
            @Setting("destinationFolder") String folder,
            @Setting("create_move_to_folder") boolean createsFolder,
            @Setting("add_moved_date") boolean addsDate,
            @Setting("add_moved_time") boolean addsTime,
            @Setting("SpecifyMoveFormat") boolean ownFormat,
            @Setting("moved_date_time_format") String format,
            @Setting("AddMovedDateBeforeExtension") boolean stampsBeforeExtension,

            @Setting(value = "ifmovedfileexists", byDefault = "do_nothing")
            IfExists ifExists) {

        Path folder(Environment environment) {
            return Places.folder(Places.output(folder, environment), createsFolder);
        }

        Path placeOf(Path taken, Environment environment) {
            NameStamp stamp = new NameStamp(addsDate, addsTime, ownFormat, format);
            return Stamps.add(
                    folder(environment).resolve(FileFacts.shortName(taken)), stamp, stampsBeforeExtension, new Date());
        }
    }

    public MoveFiles {
        if (aside.ifExists() == IfExists.MOVE_FILE) {
            throw SamovarException.invalid(
                    "ifmovedfileexists", "must be do_nothing, overwrite_file, unique_name or fail");
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (ifExists == IfExists.MOVE_FILE) {
            aside.folder(context);
        }
        Tally tally = new Tally(context, rule);
        transfers.forEach(previous, context, true, tally, transfer -> {
            Path source = transfer.source();
            Path target = flattens
                    ? transfer.destination().resolve(FileFacts.shortName(transfer.target()))
                    : transfer.target();
            if (!Files.isDirectory(source)) {
                place(source, Stamps.add(target, stamp, stampsBeforeExtension, new Date()), ifExists, tally, context);
            } else if (!simulates && !Places.isSame(source, target)) {
                Places.folder(target, true);
                Places.deleteIfEmpty(source);
            }
        });
        return tally.result(previous, Counter.WRITTEN);
    }

    private void place(Path source, Path target, IfExists choice, Tally tally, EntryContext context) {
        if (Places.isSame(source, target)) {
            context.log().basic(source + " is already in its place");
            return;
        }
        switch (Files.exists(target) ? choice : IfExists.OVERWRITE_FILE) {
            case OVERWRITE_FILE -> move(source, target, tally, context);
            case UNIQUE_NAME ->
                move(source, Stamps.unused(target, UNIQUE, aside.stampsBeforeExtension()), tally, context);
            case MOVE_FILE -> place(source, aside.placeOf(target, context), aside.ifExists(), tally, context);
            case DO_NOTHING -> context.log().basic(source + " is not moved, because " + target + " exists");
            case FAIL -> throw new SamovarException(ErrorCode.IO, "Cannot move " + source + ": " + target + " exists");
            case DELETE_FILE -> {
                if (!simulates) {
                    FileOperations.delete(source);
                }
                tally.done("Deleted " + source + ", because " + target + " exists");
            }
        }
    }

    private void move(Path source, Path target, Tally tally, EntryContext context) {
        if (!simulates) {
            FileOperations.requireFolderOf(target, true);
            FileOperations.move(context.files(), source, target);
        }
        if (transfers.addsToResult()) {
            tally.addToResult(target);
        }
        tally.done("Moved " + source + " to " + target);
    }
}
