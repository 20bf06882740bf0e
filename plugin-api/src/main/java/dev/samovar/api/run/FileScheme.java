package dev.samovar.api.run;

import java.nio.file.Path;

/** Gives meaning to file names such as {@code sftp://host/file}. The extension's ids are the schemes, in lower case. */
public interface FileScheme {
    String POINT = "file-scheme";

    /** A path in a file system that the scheme keeps open with {@link Environment#shared}. */
    Path resolve(String url, Environment environment);
}
