package dev.samovar.plugins.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.RowText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@Step(id = "Mail", summary = "Sends a message for each row, made of its fields.")
@NoEffect(value = "include_files", because = "Kettle's step does nothing with it")
public record MailStep(
        @Setting(".") Envelope fields,
        @Setting(".") Mailer mailer,

        @Setting(value = "sourcefilefoldername", expand = Expand.VARIABLES)
        String source,

        @Setting(value = "sourcewildcard", expand = Expand.VARIABLES)
        String wildcard,

        @Setting("isFilenameDynamic") boolean sourceInField,
        @Setting("dynamicFieldname") String sourceField,
        @Setting("dynamicWildcard") String wildcardField,
        @Setting("include_subfolders") boolean subfolders,
        @Setting("attachContentFromField") boolean contentInField,
        @Setting("attachContentField") String contentField,
        @Setting("attachContentFileNameField") String contentNameField,
        @Setting("zip_files") boolean zips,

        @Setting(value = "zip_name", expand = Expand.VARIABLES)
        String zipName,

        @Setting("zipFilenameDynamic") boolean zipNameInField,
        @Setting("dynamicZipFilename") String zipNameField,

        @Setting(
                value = "zip_limit_size",
                expand = Expand.VARIABLES,
                help = "Files are zipped only if together they have more megabytes.")
        long zipAbove)
        implements RowStep {

    @Override
    public String errorCode() {
        return "MAIL001";
    }

    @Override
    public Action start(StepContext context) {
        return row -> {
            mailer.send(
                    fields.of(row, mailer.logsIn(), context.variables()),
                    List.of(),
                    attachments(row, context),
                    context);
            return List.of();
        };
    }

    private List<Attachment> attachments(RowText row, Environment environment) {
        if (contentInField) {
            byte[] content = row.row().get(contentField) instanceof byte[] bytes
                    ? bytes
                    : row.get(contentField).getBytes(UTF_8);
            return List.of(Attachment.of(row.required(contentNameField), content));
        }
        String name = sourceInField ? row.optional(sourceField) : source;
        if (name.isEmpty()) {
            return List.of();
        }
        Path path = environment.files().resolve(name);
        if (!Files.isDirectory(path)) {
            FileOperations.requireFile(path);
        }
        List<Path> files = FileSelector.files(sourceInField ? row.optional(wildcardField) : wildcard, "", subfolders)
                .select(path);
        if (zips && (zipAbove <= 0 || files.stream().mapToLong(FileFacts::size).sum() > zipAbove << 20)) {
            return Attachment.zip(zipNameInField ? row.get(zipNameField) : zipName, files);
        }
        return files.stream().map(Attachment::of).toList();
    }
}
