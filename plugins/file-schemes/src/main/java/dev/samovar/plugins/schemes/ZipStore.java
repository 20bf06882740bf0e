package dev.samovar.plugins.schemes;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files in a zip. A zip that is not itself a local file is first copied to a temporary one. */
final class ZipStore implements Store {
    /** Deflate cannot pack more tightly, so only entries that share their bytes add up to more. */
    private static final long MAX_EXPANSION = 1100;

    private final Path file;
    private final Map<String, ZipEntry> files = new HashMap<>();
    private final Map<String, Map<String, Entry>> folders = new HashMap<>();
    private @Nullable ZipFile zip;
    private @Nullable Path copy;

    ZipStore(Path file) {
        this.file = file;
    }

    private synchronized ZipFile open() throws IOException {
        if (zip != null) {
            return zip;
        }
        if (!FileFacts.isLocal(file) && copy == null) {
            copy = Files.createTempFile("samovar-", ".zip");
            try (OutputStream out = Files.newOutputStream(copy)) {
                Files.copy(file, out);
            }
        }
        File local = Objects.requireNonNullElse(copy, file).toFile();
        ZipFile opened;
        try {
            opened = new ZipFile(local);
        } catch (ZipException notUtf8) {
            // The format's own encoding for names without the UTF-8 flag.
            opened = new ZipFile(local, Charset.forName("IBM437"));
        }
        if (opened.stream().mapToDouble(ZipEntry::getSize).sum() > (double) MAX_EXPANSION * local.length()) {
            opened.close();
            throw new SamovarException(
                    ErrorCode.LIMIT, file + " expands to more than " + MAX_EXPANSION + " times its size");
        }
        folders.put("/", new LinkedHashMap<>());
        opened.stream().forEach(this::index);
        zip = opened;
        return opened;
    }

    private void index(ZipEntry entry) {
        List<String> names = Arrays.stream(entry.getName().split("[/\\\\]", -1))
                .filter(name -> !name.matches("\\.{0,2}"))
                .toList();
        String path = "/";
        for (int i = 0; i < names.size(); i++) {
            boolean folder = i < names.size() - 1 || entry.isDirectory();
            folders.computeIfAbsent(path, unused -> new LinkedHashMap<>())
                    .putIfAbsent(
                            names.get(i),
                            new Entry(names.get(i), folder, folder ? 0 : entry.getSize(), entry.getTime()));
            path = (i == 0 ? "/" : path + "/") + names.get(i);
        }
        if (!entry.isDirectory()) {
            files.put(path, entry);
        }
    }

    @Override
    public synchronized @Nullable Entry stat(String path) {
        try {
            open();
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            // Unchecked, or a damaged zip would pass for a missing file.
            throw SamovarException.io("read " + file, e);
        }
        int slash = path.lastIndexOf('/');
        return path.equals("/")
                ? new Entry("", true, 0, 0)
                : folders.getOrDefault(path.substring(0, Math.max(1, slash)), Map.of())
                        .get(path.substring(slash + 1));
    }

    @Override
    public synchronized List<Entry> list(String folder) throws IOException {
        open();
        return List.copyOf(folders.getOrDefault(folder, Map.of()).values());
    }

    @Override
    public synchronized InputStream read(String path) throws IOException {
        ZipFile opened = open();
        ZipEntry entry = files.get(path);
        if (entry == null) {
            throw new NoSuchFileException(path);
        }
        // The JDK checks neither the size nor the checksum that the zip's directory states.
        return new java.util.zip.CheckedInputStream(opened.getInputStream(entry), new java.util.zip.CRC32()) {
            private long count;

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int read = super.read(into, start, length);
                count += Math.max(0, read);
                if (count > entry.getSize() || (read < 0 && getChecksum().getValue() != entry.getCrc())) {
                    throw new ZipException("the zip file is damaged");
                }
                return read;
            }
        };
    }

    @Override
    public synchronized void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
        if (copy != null) {
            Files.deleteIfExists(copy);
        }
        // A path in a result can outlive its step, and then opens the zip again.
        zip = null;
        copy = null;
    }
}
