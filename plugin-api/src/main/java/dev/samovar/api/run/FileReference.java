package dev.samovar.api.run;

/**
 * How one file names another, with variables expanded.
 *
 * @param fileName a path or URL, or "" for a call by repository name
 * @param directory the repository directory, which is resolved against the project's folder
 */
public record FileReference(boolean isJob, String fileName, String directory, String name) {
    public static FileReference toFile(boolean isJob, String fileName) {
        return new FileReference(isJob, fileName, "", "");
    }

    public static FileReference inRepository(boolean isJob, String directory, String name) {
        return new FileReference(isJob, "", directory, name);
    }
}
