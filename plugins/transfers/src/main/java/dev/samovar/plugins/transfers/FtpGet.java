package dev.samovar.plugins.transfers;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.NameStamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JobEntry(
        id = {"FTP", "FTPS_GET"},
        summary = "Downloads the files of a folder by FTP or FTPS.")
public record FtpGet(
        @Setting(".") FtpServer server,

        @Setting(
                value = {"ftpdirectory", "FTPSdirectory"},
                expand = Expand.DEFINED_VARIABLES)
        String remoteFolder,

        @Setting(value = "wildcard", expand = Expand.VARIABLES)
        String wildcard,

        @Setting(value = "targetdirectory", expand = Expand.DEFINED_VARIABLES)
        String localFolder,

        @Setting(".") NameStamp stamp,
        @Setting("AddDateBeforeExtension") boolean stampBeforeExtension,

        @Setting(value = "only_new", help = "Otherwise a local file is replaced.")
        boolean onlyNew,

        @Setting("ifFileExists") IfExists ifExists,
        @Setting("remove") boolean removes,
        @Setting("movefiles") boolean moves,

        @Setting(value = "movetodirectory", expand = Expand.VARIABLES)
        String moveFolder,

        @Setting("createmovefolder") boolean createsMoveFolder,
        @Setting(value = "isaddresult", byDefault = "Y") boolean addToResult,
        @Setting(".") SuccessRule success)
        implements EntryDefinition {

    enum IfExists {
        @Codes(value = "ifFileExistsSkip", fallback = true)
        SKIP,
        @Codes("ifFileExistsCreateUniq")
        NEW_NAME,
        @Codes("ifFileExistsFail")
        FAIL
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (moves && moveFolder.isEmpty()) {
            throw SamovarException.invalid("movetodirectory", "is empty");
        }
        Path local = context.files().resolve(localFolder);
        Path folder = RemoteStore.folder(server.connect(context), remoteFolder, false);
        Path archive = moves
                ? RemoteStore.folder(folder, context.variables().expandDefined(moveFolder), createsMoveFolder)
                : folder;
        List<ResultFile> fetched = new ArrayList<>();
        Result result =
                success.forEach(FileSelector.files(wildcard, "", false).find(folder), previous, context, file -> {
                    Path target = target(local, FileFacts.shortName(file));
                    if (target == null) {
                        return false;
                    }
                    FileOperations.requireFolderOf(target, false);
                    FileOperations.copy(context.files(), file, target);
                    fetched.add(ResultFile.of(target, context));
                    if (removes) {
                        FileOperations.delete(file);
                    } else if (moves) {
                        FileOperations.move(context.files(), file, archive.resolve(FileFacts.shortName(file)));
                    }
                    return true;
                });
        return result.plusFiles(addToResult ? fetched : List.of());
    }

    /** Null if the file is to be skipped. */
    private @Nullable Path target(Path folder, String name) {
        // This entry's time has milliseconds.
        NameStamp precise = stamp.ownFormat() && !stamp.format().isEmpty()
                ? stamp
                : new NameStamp(
                        false, false, true, (stamp.date() ? "_yyyyMMdd" : "") + (stamp.time() ? "_HHmmssSSS" : ""));
        Date now = new Date();
        String stamped = stampBeforeExtension ? precise.insertInto(name, now) : name + precise.text(now);
        Path target = folder.resolve(stamped);
        if (!onlyNew || !Files.exists(target)) {
            return target;
        }
        return switch (ifExists) {
            case SKIP -> null;
            case NEW_NAME ->
                folder.resolve(new NameStamp(false, false, true, "yyyyMMddHHmmssSSS").insertInto(stamped, now));
            case FAIL -> throw new SamovarException(ErrorCode.IO, target + " already exists");
        };
    }
}
