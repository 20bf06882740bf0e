package dev.samovar.kernel.run;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the file that a {@link FileReference} means. */
final class CalledFiles {
    private CalledFiles() {}

    static Path locate(FileReference reference, KettleFile caller, Optional<Path> repository, FileAccess files) {
        if (!reference.fileName().isEmpty()) {
            return files.resolve(reference.fileName());
        }
        if (reference.name().isEmpty()) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, "No " + (reference.isJob() ? "job" : "transformation") + " is named");
        }
        String extension = reference.isJob() ? ".kjb" : ".ktr";
        String name = reference.name().endsWith(extension) ? reference.name() : reference.name() + extension;
        if (reference.directory().startsWith("file:")) {
            return files.resolve(reference.directory() + "/" + name);
        }
        String relative = relative(reference.directory() + "/" + name);
        if (repository.isPresent()) {
            return repository.get().resolve(relative).normalize();
        }
        // The project's root is not saved anywhere, but the caller lies somewhere below it.
        Path folder = requireNonNull(caller.path().getParent());
        List<Path> candidates = new ArrayList<>();
        String callerDirectory = relative(caller.info().text("directory"));
        if (callerDirectory.equals(relative(reference.directory()))) {
            candidates.add(folder.resolve(name));
        }
        for (Path root = folder; root != null; root = root.getParent()) {
            candidates.add(root.resolve(relative).normalize());
        }
        return candidates.stream().filter(Files::exists).findFirst().orElse(candidates.get(0));
    }

    private static String relative(String repositoryPath) {
        return repositoryPath.replace('\\', '/').replaceAll("^/+|/+$", "");
    }
}
