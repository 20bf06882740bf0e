package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds plugins as their authors would: with javac and nothing but the API jar of the distribution. */
final class Jars {
    private final Path scratch;
    private final List<String> classPath = new ArrayList<>();

    Jars(Path scratch) throws IOException {
        this.scratch = Files.createDirectories(scratch);
        try (Stream<Path> jars = Files.walk(Product.INSTALL.resolve("system"))) {
            jars.map(Path::toString)
                    .filter(jar -> jar.matches(".*/(samovar-plugin-api|h2|org.apache.felix.framework)-[^/]*jar"))
                    .forEach(classPath::add);
        }
    }

    /** A step that adds a field, named after it, with an expression's value. It notes its class loader in {@link Loaders}. */
    static String step(String id, String expression) {
        return """
                package acme;
                import dev.samovar.api.data.*;
                import dev.samovar.api.step.*;
                @Step(id = "%1$s")
                public record %1$s() implements BatchStep {
                    static { %3$s }
                    public Binding bind(Schema input, StepEnvironment environment) {
                        Schema output = input.append(Field.of("%1$s", ValueType.STRING));
                        return Binding.mapping(output, (batch, rejects) -> batch.append(output, Column.repeat(ValueType.STRING, %2$s, batch.size())));
                    }
                }
                """.formatted(id, expression, Loaders.note(id));
    }

    /** A class whose method {@code version()} gives this text. */
    static String helper(String name, String version) {
        return "package acme; public class %s { static { %s } public static String version() { return \"%s\"; } }"
                .formatted(name, Loaders.note(name), version);
    }

    byte[] plain(String... sources) throws IOException {
        return pack(compile(sources), Map.of());
    }

    byte[] bundle(String stepId, Map<String, String> moreHeaders, String... sources) throws IOException {
        Map<String, String> headers = new HashMap<>(Map.of(
                "Bundle-ManifestVersion",
                "2",
                "Bundle-SymbolicName",
                "acme;singleton:=true",
                "Bundle-Version",
                "1.2.3",
                "Import-Package",
                "dev.samovar.api.data,dev.samovar.api.step,org.osgi.framework",
                "Provide-Capability",
                "samovar.extension;point=step;ids=" + stepId + ";class=acme." + stepId));
        headers.putAll(moreHeaders);
        return pack(compile(sources), headers);
    }

    /** The class files by entry name. Later compilations can refer to them. */
    Map<String, byte[]> compile(String... sources) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "javac");
        Path classes = Files.createDirectory(folder.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-proc:none",
                "-d",
                classes.toString(),
                "-cp",
                String.join(File.pathSeparator, classPath)));
        for (String source : sources) {
            Matcher name = Pattern.compile("public (?:class|record) (\\w+)").matcher(source);
            assertThat(name.find()).isTrue();
            arguments.add(Files.writeString(folder.resolve(name.group(1) + ".java"), source)
                    .toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(new String[0]));
        assertThat(status + messages.toString(UTF_8))
                .as("javac's status, and no warnings")
                .isEqualTo("0");
        classPath.add(0, classes.toString());
        Map<String, byte[]> entries = new TreeMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                entries.put(classes.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        return entries;
    }

    static byte[] pack(Map<String, byte[]> entries, Map<String, String> headers) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        headers.forEach(manifest.getMainAttributes()::putValue);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
