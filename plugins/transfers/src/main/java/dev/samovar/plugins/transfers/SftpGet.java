package dev.samovar.plugins.transfers;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

@JobEntry(id = "SFTP", summary = "Downloads the files of a folder by SFTP.")
public record SftpGet(
        @Setting(".") SshServer server,

        @Setting(value = "sftpdirectory", expand = Expand.DEFINED_VARIABLES)
        String remoteFolder,

        @Setting(".") Choice choice,

        @Setting(value = "targetdirectory", expand = Expand.DEFINED_VARIABLES)
        String localFolder,

        @Setting("createtargetfolder") boolean createsFolder,
        @Setting("remove") boolean removes,
        @Setting(value = "isaddresult", byDefault = "Y") boolean addToResult)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (choice.fromRows() && previous.batches().isEmpty()) {
            return previous.withSuccess(true);
        }
        Path local = RemoteStore.folder(context.files().resolve(localFolder), "", createsFolder);
        List<Path> files =
                choice.find(RemoteStore.folder(server.connect(context), remoteFolder, false), previous, context);
        List<ResultFile> fetched = new ArrayList<>();
        Result result = new SuccessRule(SuccessRule.Condition.NO_ERRORS, 0).forEach(files, previous, context, file -> {
            Path target = local.resolve(FileFacts.shortName(file));
            FileOperations.copy(context.files(), file, target);
            fetched.add(ResultFile.of(target, context));
            if (removes) {
                FileOperations.delete(file);
            }
            return true;
        });
        return result.plusFiles(addToResult ? fetched : List.of());
    }
}
