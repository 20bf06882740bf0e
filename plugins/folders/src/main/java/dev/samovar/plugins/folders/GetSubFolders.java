package dev.samovar.plugins.folders;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.InputField;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "GetSubFolders", summary = "Lists all the folders below some folders.")
public record GetSubFolders(
        @Setting(value = "file/name", expand = Expand.VARIABLES)
        List<String> folders,

        @Setting("file/file_required") List<Boolean> required,
        @Setting("foldername_dynamic") boolean inField,

        @Setting(value = "foldername_field", expand = Expand.VARIABLES)
        String nameField,

        @Setting(".") Listing listing)
        implements TaskStep {

    private static List<FileFact> facts() {
        FileSelector children = new FileSelector("", "", false, FileSelector.Kind.FILES_AND_FOLDERS);
        return List.of(
                FileFact.text("folderName", Path::toString),
                FileFact.text("short_folderName", FileFacts::shortName),
                FileFact.FOLDER,
                FileFact.HIDDEN,
                FileFact.READABLE,
                FileFact.WRITABLE,
                FileFact.MODIFIED,
                FileFact.URL,
                FileFact.ROOT_URL,
                new FileFact(InputField.counter("childrens"), folder ->
                        (long) children.find(folder).size()));
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (inField ? inputs.main() : Optional.of(Schema.EMPTY)).map(input -> listing.schema(input, facts()));
    }

    @Override
    public Task open(StepContext context) {
        if (inField) {
            return unused -> listing.run(
                    context, context.input(), facts(), row -> below(List.of(row.get(nameField)), List.of(), context));
        }
        return unused -> listing.run(
                context, List.of(Batch.ofRow(Schema.EMPTY)), facts(), row -> below(folders, required, context));
    }

    private static List<Path> below(List<String> names, List<Boolean> required, Environment environment) {
        List<String> expanded =
                names.stream().map(environment.variables()::expand).toList();
        return new FileList(expanded, List.of(), List.of(), required, Collections.nCopies(names.size(), true))
                .find(environment, FileSelector.Kind.FOLDERS).complete().stream()
                        .filter(Files::isDirectory)
                        .toList();
    }
}
