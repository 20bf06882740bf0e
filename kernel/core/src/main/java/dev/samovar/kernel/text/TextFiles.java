package dev.samovar.kernel.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.file.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the texts that are packed with a class, and writes small files. */
public final class TextFiles {
    private TextFiles() {}

    public static String packedWith(Class<?> owner, String name) {
        try (InputStream in = owner.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).stripTrailing();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes UTF-8, whole or not at all, and makes the folder if need be. */
    public static void write(Path file, String text) {
        Path target = file.toAbsolutePath();
        try {
            Path folder = requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (StagedFile staged = new FileAccess(folder, new FileAccess.Host() {}).replace(target)) {
                staged.stream().write(text.getBytes(UTF_8));
                staged.commit();
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + file, e);
        }
    }
}
