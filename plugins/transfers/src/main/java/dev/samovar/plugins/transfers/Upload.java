package dev.samovar.plugins.transfers;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** What the SFTP put step and job entry do around an upload. */
record Upload(
        @Setting(".") SshServer server,
        @Setting("createRemoteFolder") boolean createsRemoteFolder,
        @Setting("aftersftpput") Afterwards afterwards,

        @Setting(value = "remove", help = "The old way to ask for deletion afterwards.")
        boolean removes,

        @Setting("createdestinationfolder") boolean createsMoveFolder,

        @Setting(value = "addFilenameResut", help = "Lists the files that stay where they are.")
        boolean addToResult) {

    enum Afterwards {
        @Codes(value = "nothing", fallback = true)
        NOTHING,
        DELETE,
        MOVE
    }

    /** Sends a file, and then deals with it. Returns it if it belongs in the result. */
    List<ResultFile> send(Path file, Path target, Supplier<String> moveFolder, Environment environment) {
        FileOperations.requireFile(file);
        Path archive = afterwards == Afterwards.MOVE
                ? RemoteStore.folder(environment.files().resolve(moveFolder.get()), "", createsMoveFolder)
                : null;
        FileOperations.copy(environment.files(), file, target);
        if (archive != null) {
            FileOperations.move(environment.files(), file, archive.resolve(FileFacts.shortName(file)));
        } else if (afterwards == Afterwards.DELETE || removes) {
            FileOperations.delete(file);
        } else if (addToResult) {
            return List.of(ResultFile.of(file, environment));
        }
        return List.of();
    }
}
