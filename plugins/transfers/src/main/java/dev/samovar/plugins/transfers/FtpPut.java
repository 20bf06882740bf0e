package dev.samovar.plugins.transfers;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@JobEntry(
        id = {"FTP_PUT", "FTPS_PUT"},
        summary = "Uploads the files of a folder by FTP or FTPS.")
public record FtpPut(
        @Setting(".") FtpServer server,

        @Setting(value = "localDirectory", expand = Expand.VARIABLES)
        String localFolder,

        @Setting(value = "wildcard", expand = Expand.VARIABLES)
        String wildcard,

        @Setting(value = "remoteDirectory", expand = Expand.DEFINED_VARIABLES)
        String remoteFolder,

        @Setting(value = "only_new", help = "Otherwise a remote file is replaced.")
        boolean onlyNew,

        @Setting("remove") boolean removes)
        implements EntryDefinition {

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Path> files =
                FileSelector.files(wildcard, "", false).find(context.files().resolve(localFolder));
        Path folder = RemoteStore.folder(server.connect(context), remoteFolder, false);
        int sent = 0;
        for (Path file : files) {
            context.throwIfStopped();
            Path target = folder.resolve(FileFacts.shortName(file));
            if (!onlyNew || !Files.exists(target)) {
                FileOperations.copy(context.files(), file, target);
                sent++;
                if (removes) {
                    FileOperations.delete(file);
                }
            }
        }
        context.log().basic("Files sent: " + sent);
        return previous.withSuccess(true);
    }
}
