package dev.samovar.plugins.folders;

import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.RowStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@Step(id = "ProcessFiles", summary = "Copies, moves or deletes the file that each row names.")
public record ProcessFiles(
        @Setting("sourcefilenamefield") String sourceField,
        @Setting("targetfilenamefield") String targetField,

        @Setting(value = "operation_type", byDefault = "copy")
        Operation operation,

        @Setting("addresultfilenames") boolean addToResult,

        @Setting(value = "overwritetargetfile", help = "Otherwise a row whose target exists does nothing.")
        boolean overwrites,

        @Setting("createparentfolder") boolean createFolder,

        @Setting(value = "simulate", help = "Checks the files, and changes nothing.")
        boolean simulates)
        implements RowStep {

    enum Operation {
        COPY,
        MOVE,
        DELETE
    }

    @Override
    public String errorCode() {
        return "ProcessFiles001";
    }

    @Override
    public Action start(StepContext context) {
        return row -> {
            Path source = context.files().resolve(row.required(sourceField));
            FileOperations.requireFile(source);
            if (operation != Operation.DELETE) {
                transfer(source, context.files().resolve(row.required(targetField)), context);
            } else if (!simulates) {
                FileOperations.delete(source);
            }
            return List.of();
        };
    }

    private void transfer(Path source, Path target, StepContext context) {
        if (!(simulates && createFolder)) {
            FileOperations.requireFolderOf(target, createFolder);
        }
        boolean exists = Files.exists(target);
        if (exists) {
            FileOperations.requireFile(target);
        }
        if (exists && !overwrites) {
            context.log().basic(target + " exists, and is left as it is");
        } else if (!simulates && operation == Operation.COPY) {
            FileOperations.copy(context.files(), source, target);
        } else if (!simulates) {
            FileOperations.move(context.files(), source, target);
        }
        if (addToResult) {
            context.addResultFile(ResultFile.of(target, context));
        }
    }
}
