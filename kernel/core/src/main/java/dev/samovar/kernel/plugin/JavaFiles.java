package dev.samovar.kernel.plugin;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.JavaCompiler;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.log.Version;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a dropped-in .java file into a jar. */
final class JavaFiles {
    private static final Pattern PACKAGE = Pattern.compile("^\\s*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);

    private JavaFiles() {}

    /** {@code base} has the built-in compiler and the helper jars, and is asked only if no process has compiled this yet. */
    static Jar compile(Source.FileVersion file, List<Jar> helpers, Supplier<Catalog> base, JarStore store) {
        StringBuilder compiledAgainst = new StringBuilder(Version.number() + Version.buildDate());
        helpers.forEach(jar -> compiledAgainst.append(jar.key()));
        return store.obtain(
                file.path(), file.stamp() + "-" + JarStore.digest(compiledAgainst.toString()), true, jar -> {
                    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
                        for (Map.Entry<String, byte[]> compiled :
                                classes(file.path(), base.get()).entrySet()) {
                            out.putNextEntry(new JarEntry(compiled.getKey().replace('.', '/') + ".class"));
                            out.write(compiled.getValue());
                        }
                    }
                });
    }

    private static Map<String, byte[]> classes(Path file, Catalog base) throws IOException {
        String text;
        try {
            text = Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, "It is not UTF-8. Save it in that encoding", e);
        }
        String fileName = Folders.name(file);
        Matcher declared = PACKAGE.matcher(text);
        String className = (declared.find() ? declared.group(1) + "." : "")
                + fileName.substring(0, fileName.length() - ".java".length());
        JavaCompiler.Compilation compilation = base.extension(JavaCompiler.POINT, JavaCompiler.ECJ, JavaCompiler.class)
                .orElseThrow(() -> new SamovarException(ErrorCode.MISSING_PLUGIN, "No plugin provides a Java compiler"))
                .compile(Map.of(className, text), base.userClasses(""));
        if (compilation.problems().isEmpty()) {
            return compilation.classes();
        }
        List<String> lines = text.lines().toList();
        StringBuilder message = new StringBuilder("It does not compile:");
        for (JavaCompiler.Problem problem : compilation.problems()) {
            message.append("\n")
                    .append(fileName)
                    .append(", line ")
                    .append(problem.line())
                    .append(": ")
                    .append(problem.message());
            if (problem.line() > 0 && problem.line() <= lines.size()) {
                message.append("\n    ").append(lines.get(problem.line() - 1).strip());
            }
        }
        throw new SamovarException(ErrorCode.SCRIPT, message.toString());
    }
}
