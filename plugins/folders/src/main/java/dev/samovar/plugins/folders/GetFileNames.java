package dev.samovar.plugins.folders;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.RowText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "GetFileNames", summary = "Lists files and folders, with their size, date and other facts.")
public record GetFileNames(
        @Setting(".") FileList files,
        @Setting("filter/filterfiletype") FileSelector.Kind kind,

        @Setting(value = "doNotFailIfNoFile", help = "Finding nothing is no error, even where a file is required.")
        boolean needsNoFile,

        @Setting("filefield") boolean inField,
        @Setting("filename_Field") String nameField,
        @Setting("wildcard_Field") String wildcardField,
        @Setting("exclude_wildcard_Field") String excludeField,
        @Setting("dynamic_include_subfolders") boolean subfolders,
        @Setting(".") Listing listing)
        implements TaskStep {

    private static List<FileFact> facts() {
        return List.of(
                FileFact.text("filename", Path::toString),
                FileFact.text("short_filename", FileFacts::shortName),
                FileFact.FOLDER,
                FileFact.text("type", FileFacts::type),
                FileFact.flag("exists", Files::exists),
                FileFact.HIDDEN,
                FileFact.READABLE,
                FileFact.WRITABLE,
                FileFact.MODIFIED,
                new FileFact(
                        Field.of("size", ValueType.INTEGER),
                        path -> Files.isDirectory(path) ? null : (Object) FileFacts.size(path)),
                new FileFact(Field.of("extension", ValueType.STRING), FileFacts::extension),
                FileFact.URL,
                FileFact.ROOT_URL);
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
            return unused -> listing.run(context, context.input(), facts(), row -> find(row, context));
        }
        FileList.Found found = files.find(context, kind);
        List<Path> chosen = needsNoFile && found.files().isEmpty() ? List.of() : found.complete();
        return unused -> listing.run(context, List.of(Batch.ofRow(Schema.EMPTY)), facts(), row -> chosen);
    }

    private List<Path> find(RowText row, Environment environment) {
        Variables variables = environment.variables();
        String name = variables.expand(row.get(nameField));
        var selector = new FileSelector(
                variables.expand(row.optional(wildcardField)),
                variables.expand(row.optional(excludeField)),
                subfolders,
                kind);
        return name.isEmpty() ? List.of() : selector.select(environment.files().resolve(name));
    }
}
