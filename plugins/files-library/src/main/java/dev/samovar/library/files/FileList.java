package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A step's table of files and folders. Kettle saves it column by column, as repeated tags inside {@code <file>}. */
public record FileList(
        @Setting(value = "file/name", expand = Expand.VARIABLES, inject = "FILENAME")
        List<String> names,

        @Setting(
                value = "file/filemask",
                expand = Expand.VARIABLES,
                inject = "FILEMASK",
                help = "A regular expression for the short names to take from a folder.")
        List<String> wildcards,

        @Setting(value = "file/exclude_filemask", expand = Expand.VARIABLES, inject = "EXCLUDE_FILEMASK")
        List<String> excludeWildcards,

        @Setting(value = "file/file_required", inject = "FILE_REQUIRED")
        List<Boolean> required,

        @Setting(value = "file/include_subfolders", inject = "INCLUDE_SUBFOLDERS")
        List<Boolean> subfolders) {

    /**
     * @param missing the required files that do not exist, and the required folders in which nothing matches
     */
    public record Found(List<Path> files, List<Path> missing) {
        /** The files, or an error that names the missing ones. */
        public List<Path> complete() {
            if (!missing.isEmpty()) {
                throw new SamovarException(ErrorCode.MISSING_FILE, "Required files are missing: " + missing);
            }
            return files;
        }
    }

    public Found find(Environment environment) {
        return find(environment, FileSelector.Kind.FILES);
    }

    public Found find(Environment environment, FileSelector.Kind kind) {
        List<Path> files = new ArrayList<>();
        List<Path> missing = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                continue;
            }
            Path path = environment.files().resolve(names.get(i));
            var selector =
                    new FileSelector(at(wildcards, i, ""), at(excludeWildcards, i, ""), at(subfolders, i, false), kind);
            List<Path> chosen = selector.select(path);
            if (chosen.isEmpty() && at(required, i, false)) {
                missing.add(path);
            } else if (chosen.isEmpty()) {
                environment.log().basic("No file was found at " + path + ", which is not marked as required");
            }
            files.addAll(chosen);
            // In Kettle a folder sorts the whole list so far, and single files keep the order of the table.
            if (Files.isDirectory(path)) {
                files.sort(FileSelector.ORDER);
            }
        }
        return new Found(files, missing);
    }

    /** The files, none of the required ones missing, and at least one unless {@code mayBeEmpty}. */
    public List<Path> require(Environment environment, boolean mayBeEmpty) {
        List<Path> files = find(environment).complete();
        if (files.isEmpty() && !mayBeEmpty) {
            List<Path> places = names.stream()
                    .filter(name -> !name.isEmpty())
                    .map(environment.files()::resolve)
                    .toList();
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, places.isEmpty() ? "No file is given" : "No file was found at " + places);
        }
        return files;
    }

    private static <T> T at(List<T> column, int row, T otherwise) {
        return row < column.size() ? column.get(row) : otherwise;
    }
}
