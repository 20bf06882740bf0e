package dev.samovar.plugins.schemes;

import dev.samovar.library.files.Compression;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gzip file as a folder with one file in it. */
record GzipStore(Path file) implements Store {
    static String contentName(Path file) {
        return FileFacts.shortName(file).replaceFirst("(?i)\\.gz$", "");
    }

    /** The size is that of the packed file, since only unpacking would tell the other. */
    @Override
    public @Nullable Entry stat(String path) throws IOException {
        if (!Files.exists(file)) {
            return null;
        }
        return new Entry(
                contentName(file),
                path.equals("/"),
                Files.size(file),
                Files.getLastModifiedTime(file).toMillis());
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        return Stream.ofNullable(stat("/" + contentName(file))).toList();
    }

    @Override
    public InputStream read(String path) throws IOException {
        InputStream packed = Files.newInputStream(file);
        try {
            return Compression.gunzip(packed);
        } catch (IOException e) {
            packed.close();
            throw e;
        }
    }
}
