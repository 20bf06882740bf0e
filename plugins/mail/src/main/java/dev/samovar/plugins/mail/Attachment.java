package dev.samovar.plugins.mail;

import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import jakarta.activation.DataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A file in a message. */
record Attachment(String name, Content content) implements DataSource {
    @FunctionalInterface
    interface Content {
        InputStream open() throws IOException;
    }

    static Attachment of(Path file) {
        FileOperations.requireFile(file);
        return new Attachment(FileFacts.shortName(file), () -> Files.newInputStream(file));
    }

    static Attachment of(String name, byte[] bytes) {
        return new Attachment(name, () -> new ByteArrayInputStream(bytes));
    }

    /** The files in one zip, or nothing if there are none. Names that repeat get a number. */
    static List<Attachment> zip(String name, List<Path> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Set<String> taken = new HashSet<>();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Path file : files) {
                String entry = FileFacts.shortName(file);
                for (int number = 2; !taken.add(entry); number++) {
                    entry = number + "_" + FileFacts.shortName(file);
                }
                zip.putNextEntry(new ZipEntry(entry));
                Files.copy(file, zip);
            }
        } catch (IOException e) {
            throw SamovarException.io("pack " + files, e);
        }
        return files.isEmpty() ? List.of() : List.of(of(name.isEmpty() ? "files.zip" : name, bytes.toByteArray()));
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return content.open();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        throw new IOException("an attachment is only read");
    }

    @Override
    public String getContentType() {
        return Objects.requireNonNullElse(
                java.net.URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    }

    @Override
    public String getName() {
        return name;
    }
}
