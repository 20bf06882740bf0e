package dev.samovar.plugins.jobs;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes settings and called files for tests. */
public final class Xml {
    private Xml() {}

    /** Tags from pairs of a name and a text. */
    public static String tags(Object... pairs) {
        StringBuilder xml = new StringBuilder();
        for (int i = 0; i < pairs.length; i += 2) {
            xml.append("<%s>%s</%s>".formatted(pairs[i], pairs[i + 1], pairs[i]));
        }
        return xml.toString();
    }

    /** Saves a file, and returns the setting that calls it. */
    public static String called(Path folder, String name, String content) {
        try {
            Files.writeString(folder.resolve(name), tags(name.endsWith(".kjb") ? "job" : "transformation", content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tags("filename", name);
    }

    public static Result resultOf(Rows rows) {
        return Result.EMPTY.withRows(rows.toBatches(2));
    }
}
