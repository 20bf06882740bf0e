package dev.samovar.library.files;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The containers that Kettle's text steps read and write. */
public enum Compression {
    @Codes({"None", ""})
    NONE,
    @Codes("Zip")
    ZIP,
    @Codes("GZip")
    GZIP;

    private static final int BUFFER = 1 << 16;

    /** Takes the content of one file. The stream is closed by the caller. */
    @FunctionalInterface
    public interface ContentReader {
        /** Returns whether to go on with the next file of an archive. */
        boolean read(String place, InputStream content) throws IOException;
    }

    /** The end of the name of a file that would otherwise end in {@code plain}. */
    public String ending(String plain) {
        return switch (this) {
            case NONE -> plain;
            case ZIP -> ".zip";
            case GZIP -> plain + ".gz";
        };
    }

    /** A stream that packs what it is given. Closing it closes {@code out}. */
    public OutputStream pack(OutputStream out, String entryName) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER);
            case ZIP -> {
                ZipOutputStream zip = new ZipOutputStream(new java.io.BufferedOutputStream(out, BUFFER));
                zip.putNextEntry(new ZipEntry(entryName));
                yield zip;
            }
        };
    }

    /** Hands over the file's content: for a zip, that of each file in it. */
    public void unpack(Path file, ContentReader reader) {
        try (InputStream in = Files.newInputStream(file)) {
            switch (this) {
                case NONE -> reader.read(file.toString(), in);
                case GZIP -> {
                    try (InputStream content = gunzip(in)) {
                        reader.read(file.toString(), content);
                    }
                }
                case ZIP -> unzip(file, in, reader);
            }
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
    }

    /** Reads every member of a gzip stream. */
    public static InputStream gunzip(InputStream in) throws IOException {
        // The JDK looks for a further member only if bytes are available, which a network stream may deny.
        InputStream hopeful = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(hopeful, BUFFER);
    }

    private static void unzip(Path file, InputStream in, ContentReader reader) throws IOException {
        BufferedInputStream buffered = new BufferedInputStream(in, BUFFER);
        buffered.mark(2);
        if (buffered.read() != 'P' || buffered.read() != 'K') {
            throw new ZipException("it is not a zip file");
        }
        buffered.reset();
        // Names without the UTF-8 flag are in some DOS code page. They only appear in messages here.
        try (ZipInputStream zip = new ZipInputStream(buffered, StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                boolean content = !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/");
                if (content && !reader.read(file + "!/" + entry.getName(), zip)) {
                    return;
                }
            }
        }
    }
}
