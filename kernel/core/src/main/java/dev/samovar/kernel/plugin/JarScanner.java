package dev.samovar.kernel.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.run.Extension;
import dev.samovar.kernel.catalog.PluginInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/** Reads a jar into its {@link JarIndex}, and finds out on the way whether it is whole. */
final class JarScanner {
    private static final int MAX_CLASS_BYTES = 64 << 20;
    private static final Pattern EXPORT_VERSION = Pattern.compile(";\\s*version\\s*=\\s*\"?(\\d+(?:\\.\\d+){0,2})");
    private static final Pattern CLAUSE = Pattern.compile("(?:[^,\"]++|\"[^\"]*+\")++");

    private final Map<String, String> packages = new TreeMap<>();
    private final TreeSet<String> classes = new TreeSet<>();
    private final List<PluginInfo.Provided> extensions = new ArrayList<>();
    private int javaVersion;

    private JarScanner() {}

    /** Unless {@code readClasses}, only names are read: enough for a jar that Samovar ships. */
    static JarIndex scan(Path path, boolean readClasses) throws IOException {
        try (JarFile jar = new JarFile(path.toFile(), false)) {
            return new JarScanner().scan(jar, readClasses);
        }
    }

    private JarIndex scan(JarFile jar, boolean readClasses) throws IOException {
        for (JarEntry entry : Collections.list(jar.entries())) {
            String name = entry.getName();
            if (name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("module-info.class")) {
                classes.add(name);
                packages.put(packageOf(name), "");
                if (readClasses) {
                    inspect(name, read(jar, entry));
                }
            }
        }
        Manifest manifest = jar.getManifest();
        Attributes headers = manifest == null ? new Attributes() : manifest.getMainAttributes();
        noteExportedVersions(header(headers, "Export-Package"));
        String version = header(headers, "Bundle-Version").isEmpty()
                ? header(headers, "Implementation-Version")
                : header(headers, "Bundle-Version");
        boolean isBundle = header(headers, "Provide-Capability").contains(Extension.NAMESPACE)
                && !header(headers, "Bundle-SymbolicName").isEmpty();
        return new JarIndex(
                version,
                isBundle,
                javaVersion,
                classes.isEmpty() ? "" : classes.first(),
                packages,
                extensions,
                references(jar));
    }

    private void inspect(String name, byte[] bytes) throws IOException {
        if (bytes.length < 8 || ByteBuffer.wrap(bytes).getInt() != 0xCAFEBABE) {
            throw new ZipException(name + " is not a class file");
        }
        int release = ByteBuffer.wrap(bytes).getChar(6) - 44;
        javaVersion = Math.max(javaVersion, release);
        if (release <= Runtime.version().feature() && new String(bytes, ISO_8859_1).contains("Ldev/samovar/api/")) {
            extensions.addAll(ClassFiles.extensions(bytes));
        }
    }

    /** Follows the extensions' own code only: a library that is packed with it often has optional dependencies. */
    private List<String> references(JarFile jar) throws IOException {
        Set<String> references = new TreeSet<>();
        Set<String> ownPackages = new HashSet<>();
        Deque<String> open = new ArrayDeque<>();
        for (PluginInfo.Provided provided : extensions) {
            open.add(provided.className().replace('.', '/') + ".class");
            ownPackages.add(packageOf(open.getLast()));
        }
        Set<String> seen = new HashSet<>(open);
        while (!open.isEmpty()) {
            JarEntry entry = jar.getJarEntry(open.pop());
            for (String reference : entry == null ? List.<String>of() : ClassFiles.references(read(jar, entry))) {
                String file = reference.replace('.', '/') + ".class";
                if (!classes.contains(file)) {
                    references.add(reference);
                } else if (ownPackages.contains(packageOf(file)) && seen.add(file)) {
                    open.add(file);
                }
            }
        }
        return List.copyOf(references);
    }

    private void noteExportedVersions(String header) {
        for (Matcher clause = CLAUSE.matcher(header); clause.find(); ) {
            Matcher version = EXPORT_VERSION.matcher(clause.group());
            if (version.find()) {
                packages.replace(
                        clause.group().substring(0, clause.group().indexOf(';')).strip(), version.group(1));
            }
        }
    }

    private static byte[] read(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(MAX_CLASS_BYTES);
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if (checksum.getValue() != entry.getCrc()) {
                throw new ZipException(entry.getName() + " does not match its checksum");
            }
            return bytes;
        }
    }

    private static String packageOf(String entryName) {
        return entryName.substring(0, Math.max(0, entryName.lastIndexOf('/'))).replace('/', '.');
    }

    private static String header(Attributes headers, String name) {
        return Objects.requireNonNullElse(headers.getValue(name), "");
    }
}
