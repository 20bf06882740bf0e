package dev.samovar.plugins.fileentries;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** What Copy files and Move files take from where to where. Bind it to ".". */
public record Transfers(
        @Setting("fields/field") List<Line> table,

        @Setting(
                value = "arg_from_previous",
                help = "Takes source, destination and wildcard from the first three fields of the result rows.")
        boolean fromRows,

        @Setting("include_subfolders") boolean subfolders,

        @Setting(
                value = {"copy_empty_folders", "move_empty_folders"},
                help = "Counts only with sub-folders and without a wildcard.")
        boolean emptyFolders,

        @Setting("destination_is_a_file") boolean toFile,
        @Setting("create_destination_folder") boolean createsFolder,
        @Setting("add_result_filesname") boolean addsToResult) {

    @NoEffect(
            value = {"source_configuration_name", "destination_configuration_name"},
            because = "only the dialog reads it")
    public record Line(
            @Setting("source_filefolder") String source,
            @Setting("destination_filefolder") String destination,
            @Setting("wildcard") String wildcard) {
        public Line {
            // Spoon 6 and later put these marks in front of each name.
            source = source.replaceFirst("^EMPTY_SOURCE_URL-\\d+-", "");
            destination = destination.replaceFirst("^EMPTY_DEST_URL-\\d+-", "");
        }
    }

    /** One file or folder, and its new place. {@code destination} is the folder that the line leads to. */
    record Transfer(Path source, Path target, Path destination) {}

    /** Does the work for each file or folder, a folder after what it holds. */
    void forEach(Result previous, EntryContext context, boolean removesSources, Tally tally, Consumer<Transfer> work) {
        List<Line> lines = fromRows
                ? ResultRows.read(
                        previous,
                        context,
                        texts -> new Line(texts.get(0), texts.get(1), texts.get(2)),
                        "source",
                        "destination",
                        "wildcard")
                : table;
        for (Line line : lines) {
            if (!line.source().isEmpty() && !line.destination().isEmpty()) {
                tally.attempt(() -> plan(line, context, removesSources)
                        .forEach(transfer -> tally.attempt(() -> work.accept(transfer))));
            }
        }
    }

    private List<Transfer> plan(Line line, Environment environment, boolean removesSources) {
        Variables variables = environment.variables();
        Path source = Places.existing(
                removesSources
                        ? Removal.path(line.source(), environment)
                        : environment.files().resolve(variables.expand(line.source())));
        Path destination = Places.output(line.destination(), environment);
        boolean isFolder = Files.isDirectory(source);
        if (toFile && isFolder) {
            throw SamovarException.invalid("destination_is_a_file", "is on, and the source " + source + " is a folder");
        }
        if (toFile && !Files.isDirectory(destination)) {
            return List.of(new Transfer(
                    source, destination, Places.folder(requireNonNull(destination.getParent()), createsFolder)));
        }
        Places.folder(destination, createsFolder);
        if (!isFolder) {
            return List.of(new Transfer(source, destination.resolve(FileFacts.shortName(source)), destination));
        }
        String wildcard =
                removesSources ? Removal.wildcard(line.wildcard(), environment) : variables.expand(line.wildcard());
        List<Path> chosen =
                new ArrayList<>(FileSelector.files(wildcard, "", subfolders).find(source));
        if (subfolders && emptyFolders && wildcard.isEmpty()) {
            List<Path> folders =
                    new ArrayList<>(new FileSelector("", "", true, FileSelector.Kind.FOLDERS).find(source));
            Collections.reverse(folders);
            chosen.addAll(folders);
        }
        // An archive folder inside the source is not to be filed into itself.
        boolean nested = destination.startsWith(source) && !destination.equals(source);
        return chosen.stream()
                .filter(path -> !nested || !path.startsWith(destination))
                .map(path -> new Transfer(path, Places.rebase(path, source, destination), destination))
                .toList();
    }
}
