package dev.samovar.kernel.cli;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.run.KettleHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A Kettle file repository: a folder of .ktr and .kjb files that repositories.xml gives a name. */
public record FileRepository(Path root) {
    private static final String FILE_BASED = "KettleFileRepository";

    static List<Element> declared() {
        Path local = Path.of("repositories.xml");
        Path file = Files.exists(local) ? local : KettleHome.folder().resolve("repositories.xml");
        return Files.exists(file) ? XmlReader.read(file).findAll("repository") : List.of();
    }

    public static FileRepository named(String name, Variables variables) {
        Element repository = declared().stream()
                .filter(candidate -> candidate.text("name").equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_FILE, "There is no repository '" + name + "' in repositories.xml"));
        if (!repository.text("id").equals(FILE_BASED)) {
            throw new SamovarException(
                    ErrorCode.UNSUPPORTED_SETTING,
                    "The repository '" + name + "' is a " + repository.text("id")
                            + ", and Samovar reads only file repositories. Export it to files with Spoon");
        }
        return new FileRepository(new FileAccess(Path.of(""), new FileAccess.Host() {})
                .resolve(variables.expandDefined(repository.text("base_directory"))));
    }

    Path directory(String name) {
        return root.resolve(name.replace('\\', '/').replaceFirst("^/+", ""));
    }

    /** The names of a directory's files that end with the extension, without it; or, for "", of its sub-directories. */
    List<String> list(String directory, String extension) {
        try (Stream<Path> entries = Files.list(directory(directory))) {
            return entries.filter(entry -> Files.isDirectory(entry) == extension.isEmpty())
                    .map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> name.endsWith(extension) && !name.startsWith("."))
                    .map(name -> name.substring(0, name.length() - extension.length()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw SamovarException.io("list " + directory(directory), e);
        }
    }
}
