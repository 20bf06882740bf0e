package dev.samovar.kernel.plugin;

import dev.samovar.kernel.catalog.PluginInfo;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the host must know of a jar without opening it.
 *
 * @param isBundle whether its manifest lists steps or other extensions; any other jar is taken as a plain one
 * @param javaVersion the Java release that its classes need
 * @param firstClass the first of its classes by name: two jars that share it are rival versions of one library
 * @param packages each with the version that the jar exports it at, or ""
 * @param references the classes that its extensions use, and the members of the plugin API as "class name descriptor"
 */
record JarIndex(
        String version,
        boolean isBundle,
        int javaVersion,
        String firstClass,
        Map<String, String> packages,
        List<PluginInfo.Provided> extensions,
        List<String> references) {

    /** Part of the name of a stored index, so that another layout is never read. */
    static final String EXTENSION = ".index1";

    static JarIndex read(Path file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
        String version = in.readUTF();
        boolean isBundle = in.readBoolean();
        int javaVersion = in.readInt();
        String firstClass = in.readUTF();
        Map<String, String> packages = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            packages.put(in.readUTF(), in.readUTF());
        }
        List<PluginInfo.Provided> extensions = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            extensions.add(new PluginInfo.Provided(in.readUTF(), readList(in), in.readUTF()));
        }
        return new JarIndex(version, isBundle, javaVersion, firstClass, packages, extensions, readList(in));
    }

    void write(Path file) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeUTF(version);
            out.writeBoolean(isBundle);
            out.writeInt(javaVersion);
            out.writeUTF(firstClass);
            out.writeInt(packages.size());
            for (Map.Entry<String, String> entry : packages.entrySet()) {
                out.writeUTF(entry.getKey());
                out.writeUTF(entry.getValue());
            }
            out.writeInt(extensions.size());
            for (PluginInfo.Provided provided : extensions) {
                out.writeUTF(provided.point());
                writeList(out, provided.ids());
                out.writeUTF(provided.className());
            }
            writeList(out, references);
        }
    }

    private static List<String> readList(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    private static void writeList(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }
}
