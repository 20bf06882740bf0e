package dev.samovar.library.files;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One thing for a reader to parse: a file, or else the text of a field. */
public record Document(@Nullable Path file, String text) {
    /** What to call it in a message. */
    public String place() {
        return file == null ? "the text" : file.toString();
    }

    public Reader reader(TextEncoding encoding) throws IOException {
        if (file == null) {
            return new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text);
        }
        return encoding.reader(Files.newInputStream(file));
    }
}
