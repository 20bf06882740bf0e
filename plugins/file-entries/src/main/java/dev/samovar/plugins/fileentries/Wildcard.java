package dev.samovar.plugins.fileentries;

import dev.samovar.api.file.FileAccess;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Path;
import java.util.Arrays;

/** A wildcard for the entries where Kettle tests a file's whole name. It also takes a match of the short name. */
final class Wildcard {
    private final FileSelector selector;
    private final boolean isGiven;

    Wildcard(String expression) {
        selector = FileSelector.files(expression, "", false);
        isGiven = !expression.isEmpty();
    }

    /** True if no expression is given. */
    boolean includes(String... spellings) {
        return Arrays.stream(spellings).anyMatch(selector::matches);
    }

    /** False if no expression is given. */
    boolean excludes(String... spellings) {
        return isGiven && includes(spellings);
    }

    static String[] spellings(Path file) {
        return new String[] {FileFacts.shortName(file), file.toString().replace('\\', '/'), FileAccess.url(file)};
    }
}
