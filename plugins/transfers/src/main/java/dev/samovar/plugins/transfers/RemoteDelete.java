package dev.samovar.plugins.transfers;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Path;

@JobEntry(id = "FTP_DELETE", summary = "Deletes files in a folder of an FTP, FTPS or SFTP server.")
public record RemoteDelete(
        @Setting(value = "protocol", byDefault = "FTP") Protocol protocol,

        @Setting(value = "useproxy", help = "FTP and FTPS use a proxy whenever one is named.")
        boolean usesProxy,

        @Setting(".") FtpServer ftp,
        @Setting(".") SshServer ssh,

        @Setting(value = "ftpdirectory", expand = Expand.DEFINED_VARIABLES)
        String remoteFolder,

        @Setting(".") Choice choice,
        @Setting(".") SuccessRule success)
        implements EntryDefinition {

    public RemoteDelete {
        if (protocol == Protocol.SFTP && !usesProxy && !ssh.proxyHost().isEmpty()) {
            throw SamovarException.unsupported("proxy_host", "clear it, or tick \"Use proxy\"");
        }
    }

    enum Protocol {
        FTP,
        FTPS,
        @Codes({"SFTP", "SSH"})
        SFTP
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (choice.fromRows() && previous.batches().isEmpty()) {
            return previous.withSuccess(true);
        }
        Path home = switch (protocol) {
            case FTP -> ftp.withSecurity(FtpServer.Security.NONE).connect(context);
            case FTPS -> ftp.connect(context);
            case SFTP -> ssh.connect(context);
        };
        return success.forEach(
                choice.find(RemoteStore.folder(home, remoteFolder, false), previous, context),
                previous,
                context,
                file -> {
                    FileOperations.delete(file);
                    return true;
                });
    }
}
