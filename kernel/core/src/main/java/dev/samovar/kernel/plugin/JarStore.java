package dev.samovar.kernel.plugin;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Makes the private copies of jars. Copies and their indexes are kept in a cache that processes share, so a jar is read
 * once and not at each start. A process links to what it uses, so that another may clear the cache at any time.
 */
final class JarStore {
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    private final Path cache;
    private final Path links;
    private final Map<String, Jar> linked = new HashMap<>();
    private boolean addedToCache;

    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    JarStore(Path state, Path processFolder) {
        // A process folder outside the state folder means that the latter cannot be written.
        this.cache = (processFolder.startsWith(state) ? state : processFolder).resolve("cache/jars");
        this.links = processFolder.resolve("jars");
    }

    Jar copyOf(Source.FileVersion file, boolean readClasses) {
        return obtain(file.path(), file.stamp(), readClasses, copy -> {
            try (InputStream in = Files.newInputStream(file.path())) {
                Files.copy(in, copy);
            }
            if (!Source.FileVersion.of(file.path()).stamp().equals(file.stamp())) {
                throw new ZipException("it changed while it was read");
            }
        });
    }

    /** The jar for this version of a source, which {@code content} makes if no process has done so yet. */
    synchronized Jar obtain(Path source, String stamp, boolean readClasses, Content content) {
        String key = digest(source.toString()) + "_" + stamp;
        Jar jar = linked.get(key + ".jar");
        if (jar == null) {
            try {
                if (linked.isEmpty()) {
                    Files.createDirectories(links);
                }
                Path link = links.resolve(key + ".jar");
                JarIndex index = fromCache(key, link);
                jar = new Jar(source, link, index == null ? create(key, link, readClasses, content) : index);
            } catch (ZipException | java.io.EOFException e) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE,
                        Folders.name(source) + " is not a whole jar: it is damaged, or is still being copied ("
                                + e.getMessage() + ")",
                        e);
            } catch (IOException e) {
                throw SamovarException.io("read " + source, e);
            }
            linked.put(jar.key(), jar);
        }
        if (jar.index().javaVersion() > Runtime.version().feature()) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE,
                    Folders.name(source) + " needs Java " + jar.index().javaVersion()
                            + ", and Samovar is running on Java "
                            + Runtime.version().feature());
        }
        return jar;
    }

    private @Nullable JarIndex fromCache(String key, Path link) {
        try {
            JarIndex index = JarIndex.read(cache.resolve(key + JarIndex.EXTENSION));
            Folders.link(link, cache.resolve(key + ".jar"));
            return index;
        } catch (IOException e) {
            return null;
        }
    }

    private JarIndex create(String key, Path link, boolean readClasses, Content content) throws IOException {
        JarIndex index;
        try {
            content.writeTo(link);
            index = JarScanner.scan(link, readClasses);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(link);
            throw e;
        }
        try {
            Files.createDirectories(cache);
            publish(key + ".jar", file -> Folders.link(file, link));
            publish(key + JarIndex.EXTENSION, index::write);
            addedToCache = true;
        } catch (IOException e) {
            // The cache only saves time at the next start.
        }
        return index;
    }

    private void publish(String name, Content content) throws IOException {
        Path temporary = cache.resolve(Folders.randomName() + ".tmp");
        try {
            content.writeTo(temporary);
            Files.move(temporary, cache.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Drops this process's other copies and, if the cache has grown, its old and superseded entries. */
    synchronized void retainOnly(Collection<Jar> used) {
        Set<String> keys = new HashSet<>();
        used.forEach(jar -> keys.add(jar.key()));
        for (Jar jar : List.copyOf(linked.values())) {
            if (!keys.contains(jar.key())) {
                linked.remove(jar.key());
                Folders.deleteQuietly(jar.copy());
            }
        }
        if (addedToCache) {
            addedToCache = false;
            sweepCache(keys);
        }
    }

    private void sweepCache(Set<String> keys) {
        Set<String> sources =
                keys.stream().map(key -> key.substring(0, key.indexOf('_'))).collect(Collectors.toSet());
        try {
            for (Path file : Folders.list(cache)) {
                String name = Folders.name(file);
                boolean superseded = sources.contains(name.substring(0, Math.max(0, name.indexOf('_'))));
                if (!keys.contains(name.replace(JarIndex.EXTENSION, ".jar"))
                        && (superseded
                                || Files.getLastModifiedTime(file)
                                        .toInstant()
                                        .plus(KEPT_FOR)
                                        .isBefore(Instant.now()))) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            // Another process is sweeping too.
        }
    }

    /** 64-bit FNV-1a: a cryptographic digest would cost each start more than all of the look-ups. */
    static String digest(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return Long.toHexString(hash);
    }
}
