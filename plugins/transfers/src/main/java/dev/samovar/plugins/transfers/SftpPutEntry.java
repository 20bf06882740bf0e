package dev.samovar.plugins.transfers;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@JobEntry(id = "SFTPPUT", summary = "Uploads files by SFTP.")
public record SftpPutEntry(
        @Setting(".") Upload upload,

        @Setting(value = "localdirectory", expand = Expand.VARIABLES)
        String localFolder,

        @Setting(".") Choice choice,

        @Setting(value = "copypreviousfiles", help = "Sends the files in the result.")
        boolean fromResultFiles,

        @Setting(value = "sftpdirectory", expand = Expand.DEFINED_VARIABLES)
        String remoteFolder,

        @Setting("destinationfolder") String moveFolder,

        @Setting(value = "successWhenNoFile", help = "Otherwise a local folder without any file is an error.")
        boolean needsNoFile)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Path> files = files(previous, context);
        Result result = previous.withSuccess(true);
        if (files.isEmpty()) {
            context.log().basic("There is no file to send");
            return result;
        }
        Map<String, Path> byName = new LinkedHashMap<>();
        for (Path file : files) {
            Path other = byName.put(FileFacts.shortName(file), file);
            if (other != null && !other.equals(file)) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA, file + " and " + other + " would have the same name on the server");
            }
        }
        Path folder = RemoteStore.folder(upload.server().connect(context), remoteFolder, upload.createsRemoteFolder());
        List<ResultFile> kept = new ArrayList<>();
        byName.forEach((name, file) -> {
            context.throwIfStopped();
            kept.addAll(upload.send(
                    file, folder.resolve(name), () -> context.variables().expandDefined(moveFolder), context));
        });
        context.log().basic("Files sent: " + byName.size());
        return result.plusFiles(kept);
    }

    private List<Path> files(Result previous, EntryContext context) {
        if (!choice.fromRows() && !fromResultFiles) {
            Path folder = context.files().resolve(localFolder);
            if (!needsNoFile && FileSelector.files("", "", false).find(folder).isEmpty()) {
                throw new SamovarException(ErrorCode.MISSING_FILE, "There is no file in " + folder);
            }
            return choice.find(folder, previous, context);
        }
        List<Path> files = new ArrayList<>();
        if (choice.fromRows()) {
            Choice.names(previous, context)
                    .forEach(name -> files.add(context.files().resolve(name)));
        }
        if (fromResultFiles) {
            // The result also lists files that earlier entries have read and since removed.
            previous.files().stream()
                    .map(ResultFile::path)
                    .filter(Files::exists)
                    .forEach(files::add);
        }
        return files;
    }
}
