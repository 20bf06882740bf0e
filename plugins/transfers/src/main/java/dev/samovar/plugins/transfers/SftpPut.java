package dev.samovar.plugins.transfers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.RowText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(id = "SFTPPut", summary = "Uploads the file or the content of each row by SFTP.")
public record SftpPut(
        @Setting(".") Upload upload,

        @Setting(value = "sourceFileFieldName", expand = Expand.VARIABLES)
        String sourceField,

        @Setting(value = "inputIsStream", help = "The field holds the content, not the name of a file.")
        boolean holdsContent,

        @Setting(value = "remoteDirectoryFieldName", expand = Expand.VARIABLES)
        String folderField,

        @Setting(value = "remoteFilenameFieldName", expand = Expand.VARIABLES)
        String nameField,

        @Setting(value = "destinationfolderFieldName", expand = Expand.VARIABLES)
        String moveFolderField)
        implements RowStep {

    @Override
    public String errorCode() {
        return "SFTPPUT001";
    }

    @Override
    public Action start(StepContext context) {
        if (holdsContent && nameField.isEmpty()) {
            throw SamovarException.invalid("remoteFilenameFieldName", "is empty");
        }
        return new Action() {
            private @Nullable Path home;

            @Override
            public List<?> apply(RowText row) {
                home = home == null ? upload.server().connect(context) : home;
                Path folder = RemoteStore.folder(home, row.optional(folderField), upload.createsRemoteFolder());
                if (holdsContent) {
                    byte[] content = row.row().get(sourceField) instanceof byte[] bytes
                            ? bytes
                            : row.get(sourceField).getBytes(UTF_8);
                    FileOperations.write(
                            context.files(), folder.resolve(row.required(nameField)), out -> out.write(content));
                } else {
                    Path file = context.files().resolve(row.required(sourceField));
                    String name = row.optional(nameField).isEmpty() ? FileFacts.shortName(file) : row.get(nameField);
                    upload.send(file, folder.resolve(name), () -> row.required(moveFolderField), context)
                            .forEach(context::addResultFile);
                }
                return List.of();
            }
        };
    }
}
