package dev.samovar.plugins.fileentries;

import dev.samovar.api.file.StagedFile;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;

@JobEntry(id = "WRITE_TO_FILE", summary = "Writes a text to a file.")
public record WriteToFile(
        @Setting(value = "filename", expand = Expand.DEFINED_VARIABLES)
        String fileName,

        @Setting(value = "content", expand = Expand.VARIABLES)
        String content,

        @Setting(value = "encoding", expand = Expand.VARIABLES)
        String encodingName,

        @Setting("appendFile") boolean appends,
        @Setting("createParentFolder") boolean createsFolder)
        implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        Path file = context.files().resolve(fileName);
        TextEncoding encoding = TextEncoding.of(encodingName, context);
        FileOperations.requireFolderOf(file, createsFolder);
        StagedFile staged = context.own(
                appends ? context.files().append(file) : context.files().replace(file));
        try (Writer out = new OutputStreamWriter(staged.stream(), encoding.encoder())) {
            out.write(content);
        } catch (IOException e) {
            throw encoding.writeFailure(file.toString(), e);
        }
        return previous.withSuccess(true);
    }
}
