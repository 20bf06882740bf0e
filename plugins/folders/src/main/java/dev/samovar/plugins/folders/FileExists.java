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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

@Step(id = "FileExists", summary = "Tells whether the file that a field names exists.")
public record FileExists(
        @Setting("filenamefield") String nameField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String resultField,

        @Setting("includefiletype") boolean includeType,

        @Setting(value = "filetypefieldname", expand = Expand.VARIABLES)
        String typeField,

        @Setting("addresultfilenames") boolean addToResult)
        implements RowStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public String errorCode() {
        return "FileExistsO01";
    }

    @Override
    public List<Field> addedFields() {
        Field result = Field.of(resultField, ValueType.BOOLEAN);
        return includeType && !typeField.isEmpty()
                ? List.of(result, Field.of(typeField, ValueType.STRING))
                : List.of(result);
    }

    @Override
    public Action start(StepContext context) {
        boolean typed = addedFields().size() > 1;
        return row -> {
            String name = row.get(nameField);
            Path file = name.isBlank() ? null : context.files().resolve(name);
            if (file == null || !Files.exists(file)) {
                return List.of(false);
            }
            if (addToResult && Files.isRegularFile(file)) {
                context.addResultFile(ResultFile.of(file, context));
            }
            return typed ? List.of(true, FileFacts.type(file)) : List.of(true);
        };
    }
}
