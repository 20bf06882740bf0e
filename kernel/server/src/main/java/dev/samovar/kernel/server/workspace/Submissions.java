package dev.samovar.kernel.server.workspace;

import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Files that clients send to be run. Each submission has a folder, which stays while the history has a run of it. */
public final class Submissions {
    private static final long MOST_BYTES = 512L << 20;
    private static final int MOST_ENTRIES = 10_000;

    private final Path root;

    public Submissions(Path root) {
        this.root = root;
    }

    public boolean holds(Path file) {
        return file.startsWith(root);
    }

    public Workspace create() throws IOException {
        return new Workspace(Files.createDirectories(root.resolve(Digests.random(8))));
    }

    /** Unpacks a zip and hands its folder to {@code use}. If either fails, nothing is left. */
    public <T> T unpack(byte[] zip, Function<Workspace, T> use) throws IOException {
        Workspace folder = create();
        try {
            extract(zip, folder);
            return use.apply(folder);
        } catch (ZipException | java.io.EOFException | IllegalArgumentException | FileAlreadyExistsException e) {
            delete(folder.root());
            throw Refusal.badRequest("The zip file is damaged: " + e.getMessage());
        } catch (IOException | RuntimeException e) {
            delete(folder.root());
            throw e;
        }
    }

    private static void extract(byte[] zip, Workspace folder) throws IOException {
        int entries = 0;
        long bytes = 0;
        byte[] buffer = new byte[64 << 10];
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                Path target = folder.resolve(entry.getName());
                if (++entries > MOST_ENTRIES) {
                    throw Refusal.tooLarge("The zip file has more than " + MOST_ENTRIES + " entries");
                }
                if (entry.isDirectory()) {
                    continue;
                }
                Files.createDirectories(target.getParent());
                try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        bytes += read;
                        if (bytes > MOST_BYTES) {
                            throw Refusal.tooLarge("The zip file unpacks to more than " + (MOST_BYTES >> 20) + " MB");
                        }
                        out.write(buffer, 0, read);
                    }
                }
            }
        }
        if (entries == 0) {
            throw Refusal.badRequest("The body is not a zip file, or an empty one");
        }
    }

    /** Removes the submissions made before a time, but for those that hold one of these files. */
    public void sweep(Instant before, List<Path> filesInUse) throws IOException {
        Set<Path> inUse = filesInUse.stream()
                .map(file -> file.toAbsolutePath().normalize())
                .filter(this::holds)
                .map(file -> root.relativize(file).getName(0))
                .collect(Collectors.toSet());
        if (Files.isDirectory(root)) {
            try (DirectoryStream<Path> folders = Files.newDirectoryStream(root)) {
                for (Path folder : folders) {
                    if (!inUse.contains(folder.getFileName())
                            && Files.getLastModifiedTime(folder).toInstant().isBefore(before)) {
                        delete(folder);
                    }
                }
            }
        }
    }

    /** Deletes a file, or a folder with all in it. It follows no link. */
    public static void delete(Path path) throws IOException {
        try (Stream<Path> all = Files.walk(path)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        }
    }
}
