package dev.samovar.kernel.plugin;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.osgi.framework.Constants;

/** Lays out plain jars as one bundle, which copes with jars that depend on each other and with split packages. */
final class SyntheticBundle {
    private SyntheticBundle() {}

    /** The packages of these jars, with versions, but for those that the JDK or the plugin API has. */
    static Map<String, String> packages(List<Jar> jars, Felix felix) {
        Map<String, String> packages = new LinkedHashMap<>();
        for (Jar jar : jars) {
            jar.index().packages().forEach((name, version) -> {
                if (isPackageName(name) && !name.startsWith("java.") && !felix.isSystemPackage(name)) {
                    packages.putIfAbsent(name, version);
                }
            });
        }
        return packages;
    }

    private static boolean isPackageName(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) != '.' && !Character.isJavaIdentifierPart(name.charAt(i))) {
                return false;
            }
        }
        return !name.isEmpty();
    }

    /** {@code folder} must not exist. Earlier jars win over later ones. */
    static Path write(Path folder, List<Jar> jars, Map<String, String> exports, Felix felix) {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "samovar.jars." + Folders.name(folder));
        // Imported outright, so that a copy of the API inside a jar is never used.
        headers.putValue(Constants.IMPORT_PACKAGE, String.join(",", felix.apiPackages()));
        headers.putValue(Constants.DYNAMICIMPORT_PACKAGE, "*");
        headers.putValue("Multi-Release", "true");
        StringJoiner exported = new StringJoiner(",");
        exports.forEach((name, version) -> exported.add(version.isEmpty() ? name : name + ";version=" + version));
        if (!exports.isEmpty()) {
            headers.putValue(Constants.EXPORT_PACKAGE, exported.toString());
        }
        try {
            Files.createDirectories(folder.resolve("META-INF"));
            StringJoiner classPath = new StringJoiner(",");
            for (int i = 0; i < jars.size(); i++) {
                Folders.link(folder.resolve(i + ".jar"), jars.get(i).copy());
                classPath.add(i + ".jar");
            }
            headers.putValue(Constants.BUNDLE_CLASSPATH, jars.isEmpty() ? "." : classPath.toString());
            try (OutputStream out = Files.newOutputStream(folder.resolve(JarFile.MANIFEST_NAME))) {
                manifest.write(out);
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + folder, e);
        }
        return folder;
    }
}
