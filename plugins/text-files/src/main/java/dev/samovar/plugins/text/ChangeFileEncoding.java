package dev.samovar.plugins.text;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.TextEncoding;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@Step(id = "ChangeFileEncoding", summary = "Copies the file that each row names into another encoding.")
public record ChangeFileEncoding(
        @Setting("filenamefield") String sourceField,
        @Setting("targetfilenamefield") String targetField,

        @Setting(value = "sourceencoding", expand = Expand.VARIABLES)
        String sourceEncoding,

        @Setting(value = "targetencoding", expand = Expand.VARIABLES)
        String targetEncoding,

        @Setting("addsourceresultfilenames") boolean addSourceToResult,
        @Setting("addtargetresultfilenames") boolean addTargetToResult,
        @Setting("createparentfolder") boolean createFolder)
        implements RowStep {

    @Override
    public String errorCode() {
        return "ChangeFileEncoding001";
    }

    @Override
    public Action start(StepContext context) {
        if (targetEncoding.isEmpty()) {
            throw SamovarException.invalid("targetencoding", "is empty");
        }
        TextEncoding from = TextEncoding.of(sourceEncoding, context);
        TextEncoding to = TextEncoding.of(targetEncoding, context);
        return row -> {
            Path source = context.files().resolve(row.required(sourceField));
            Path target = context.files().resolve(row.required(targetField));
            FileOperations.requireFile(source);
            FileOperations.requireFolderOf(target, createFolder);
            FileOperations.write(context.files(), target, bytes -> {
                try (Reader in = from.reader(Files.newInputStream(source));
                        Writer out = to.writer(bytes)) {
                    in.transferTo(out);
                } catch (CharacterCodingException e) {
                    throw new SamovarException(
                            ErrorCode.CONVERSION,
                            source + " is not valid " + from.charset() + ", or has a character that " + to.charset()
                                    + " lacks",
                            e);
                }
            });
            if (addSourceToResult) {
                context.addResultFile(ResultFile.of(source, context));
            }
            if (addTargetToResult) {
                context.addResultFile(ResultFile.of(target, context));
            }
            return List.of();
        };
    }
}
