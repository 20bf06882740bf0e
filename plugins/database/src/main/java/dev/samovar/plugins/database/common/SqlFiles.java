package dev.samovar.plugins.database.common;

import dev.samovar.api.run.Environment;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads scripts from files. */
public final class SqlFiles {
    private SqlFiles() {}

    public static String read(String name, Environment environment) {
        Path file = environment.files().resolve(name);
        TextEncoding encoding = TextEncoding.of("", environment);
        try (InputStream bytes = Files.newInputStream(file);
                Reader text = encoding.reader(bytes)) {
            StringWriter script = new StringWriter();
            text.transferTo(script);
            // As in Kettle, a text that spans lines is the same whichever system the file was saved on.
            return script.toString().replace("\r\n", "\n").replace('\r', '\n');
        } catch (IOException e) {
            throw encoding.readFailure(file.toString(), e);
        }
    }
}
