package dev.samovar.kernel.cli;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.log.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code samovar new-plugin}. */
final class NewPluginCommand {
    private NewPluginCommand() {}

    static int run(List<String> arguments, Shell shell) {
        String name = new Options(arguments, Set.of(), Set.of()).operand("NAME");
        if (!name.matches("[A-Za-z][A-Za-z0-9]*+([-_][A-Za-z0-9]++)*+")) {
            throw new UsageException(
                    "A plugin's name is letters, digits and dashes, such as acme-steps, and not '" + name + "'");
        }
        String className = Stream.of(name.split("[-_]", -1))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
        String lowerCase = className.toLowerCase(Locale.ROOT);
        String packageName =
                "com.example." + lowerCase + (javax.lang.model.SourceVersion.isKeyword(lowerCase) ? "_" : "");
        Path install = shell.installation().home().toAbsolutePath();
        String sources = "/java/" + packageName.replace('.', '/') + "/" + className;
        Map<String, String> paths = Map.of(
                "pom.xml",
                "pom.xml",
                "try.ktr",
                "try.ktr",
                "Step.java",
                "src/main" + sources + "Step.java",
                "Entry.java",
                "src/main" + sources + "Entry.java",
                "StepTest.java",
                "src/test" + sources + "StepTest.java",
                "EntryTest.java",
                "src/test" + sources + "EntryTest.java");
        try {
            Path project = Files.createDirectory(Path.of(name));
            for (Map.Entry<String, String> template : paths.entrySet()) {
                Path file = project.resolve(template.getValue());
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.writeString(
                        file,
                        Main.text("new-plugin/" + template.getKey() + ".template")
                                        .replace("@name@", name)
                                        .replace("@class@", className)
                                        .replace("@package@", packageName)
                                        .replace("@version@", Version.number())
                                        .replace(
                                                "<samovar.install>@install@</samovar.install>",
                                                Element.of("samovar.install", install.toString())
                                                        .toString())
                                + "\n");
            }
        } catch (IOException e) {
            throw SamovarException.io("create the project " + name, e);
        }
        shell.console().print("""
                Created %1$s/. To build it, drop it in and try it:
                  cd %1$s
                  mvn package
                  cp target/%1$s.jar "%2$s"
                  samovar run try.ktr""".formatted(name, install.resolve("plugins")));
        return ExitCodes.SUCCESS;
    }
}
