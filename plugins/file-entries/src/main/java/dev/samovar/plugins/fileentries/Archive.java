package dev.samovar.plugins.fileentries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.files.FileFacts;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip file that is open for reading. Its entries are checked against their stated sizes and checksums. */
final class Archive implements AutoCloseable {
    private final Path name;
    private final ZipFile zip;

    Archive(Path name) throws IOException {
        this.name = name;
        if (FileFacts.isLocal(name)) {
            zip = open(name.toFile());
            return;
        }
        Path copy = Files.createTempFile("samovar-", ".zip");
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                Files.copy(name, out);
            }
            zip = open(copy.toFile());
        } finally {
            // Windows keeps an open file.
            if (!copy.toFile().delete()) {
                copy.toFile().deleteOnExit();
            }
        }
    }

    /** A name that is not marked as UTF-8 is that all the same from most tools, and by the standard from Windows. */
    private static ZipFile open(File file) throws IOException {
        try {
            return new ZipFile(file, UTF_8);
        } catch (ZipException e) {
            return new ZipFile(file, Charset.forName("IBM437"));
        }
    }

    List<ZipEntry> entries() {
        return zip.stream().map(ZipEntry.class::cast).toList();
    }

    void copy(ZipEntry entry, OutputStream out, RunContext context) throws IOException {
        CRC32 checksum = new CRC32();
        byte[] bytes = new byte[(int) Math.min(1 << 16, entry.getSize() + 1)];
        long size = 0;
        try (InputStream in = zip.getInputStream(entry)) {
            for (int count = in.read(bytes); count >= 0 && size <= entry.getSize(); count = in.read(bytes)) {
                context.throwIfStopped();
                out.write(bytes, 0, count);
                checksum.update(bytes, 0, count);
                size += count;
            }
        }
        if (size != entry.getSize() || checksum.getValue() != entry.getCrc()) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    name + " is damaged: '" + entry.getName() + "' does not match its size or checksum");
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
