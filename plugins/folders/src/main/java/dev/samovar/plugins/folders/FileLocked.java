package dev.samovar.plugins.folders;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.RowStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

@Step(id = "FileLocked", summary = "Tells whether another program has locked the file that a field names.")
public record FileLocked(
        @Setting("filenamefield") String nameField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String resultField,

        @Setting("addresultfilenames") boolean addToResult)
        implements RowStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public String errorCode() {
        return "FileLocked001";
    }

    @Override
    public List<Field> addedFields() {
        return List.of(Field.of(resultField, ValueType.BOOLEAN));
    }

    @Override
    public Action start(StepContext context) {
        return row -> {
            if (row.get(nameField).isBlank()) {
                return List.of(false);
            }
            Path file = context.files().resolve(row.get(nameField));
            if (addToResult) {
                context.addResultFile(ResultFile.of(file, context));
            }
            return List.of(FileFacts.isLocked(file));
        };
    }
}
