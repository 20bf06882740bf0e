package dev.samovar.plugins.fileentries;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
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
            @Setting("name") String name,

            @Setting(value = "filemask", help = "A regular expression for the short names to take from a folder.")
            String wildcard) {
        Path path(Environment environment) {
            return environment.files().resolve(environment.variables().expand(name));
        }
    }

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

    List<Path> select(Path fileOrFolder, String wildcard) {
        // A wildcard beside a single file is not used, and so need not be valid.
        return FileSelector.files(Files.isDirectory(fileOrFolder) ? wildcard : "", "", subfolders)
                .select(fileOrFolder);
    }
}
