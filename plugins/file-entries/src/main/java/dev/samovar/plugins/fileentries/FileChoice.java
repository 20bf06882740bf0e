package dev.samovar.plugins.fileentries;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An entry's table of files and folders with their wildcards. Bind it to ".". */
public record FileChoice(
        @Setting("fields/field") List<Line> table,

        @Setting(
                value = "arg_from_previous",
                help = "Takes the names and wildcards from the first two fields of the result rows.")
        boolean fromRows,

        @Setting("include_subfolders") boolean subfolders) {

    /** Neither text is expanded yet. */
    public record Line(
            @Setting({"name", "source_filefolder"}) String name,

            @Setting(
                    value = {"filemask", "wildcard"},
                    help = "A regular expression for the short names to take from a folder.")
            String wildcard) {}

    /** The lines that name something. */
    List<Line> lines(Result previous, Environment environment) {
        List<Line> all = fromRows
                ? ResultRows.read(
                        previous,
                        environment,
                        texts -> new Line(texts.get(0), texts.get(1)),
                        "file or folder",
                        "wildcard")
                : table;
        return all.stream().filter(line -> !line.name().isBlank()).toList();
    }

    /** The files that exist and match. */
    List<Path> files(Result previous, Environment environment) {
        Variables variables = environment.variables();
        List<Path> files = new ArrayList<>();
        for (Line line : lines(previous, environment)) {
            files.addAll(select(
                    environment.files().resolve(variables.expand(line.name())), variables.expand(line.wildcard())));
        }
        return files;
    }

    List<Path> select(Path fileOrFolder, String wildcard) {
        // A wildcard beside a single file is not used, and so need not be valid.
        return FileSelector.files(Files.isDirectory(fileOrFolder) ? wildcard : "", "", subfolders)
                .select(fileOrFolder);
    }
}
