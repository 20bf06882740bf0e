package dev.samovar.kernel.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code .kettle} folder, with kettle.properties and shared.xml. */
public final class KettleHome {
    private KettleHome() {}

    public static Path folder() {
        String home = System.getenv("KETTLE_HOME");
        return Path.of(
                home == null || home.isEmpty()
                        ? System.getProperty("KETTLE_HOME", System.getProperty("user.home"))
                        : home,
                ".kettle");
    }

    /** The variables in kettle.properties. As in Kettle, one in the working folder is read in place of the other. */
    public static Map<String, String> properties() {
        Path local = Path.of("kettle.properties");
        Path file = Files.isRegularFile(local) ? local : folder().resolve("kettle.properties");
        return Files.exists(file) ? read(file) : new HashMap<>();
    }

    /** Reads a properties file, which is ISO-8859-1 as in Kettle. */
    public static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try {
            String text = Files.readString(file, ISO_8859_1);
            // Notepad's UTF-8 mark would otherwise become part of the first name.
            boolean marked = text.startsWith("\u00ef\u00bb\u00bf");
            properties.load(
                    new StringReader(marked ? Files.readString(file, UTF_8).substring(1) : text));
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        } catch (IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    file + " has a \\u that starts no escape. Write each backslash in a path as \\\\ or /",
                    e);
        }
        Map<String, String> values = toMap(properties);
        values.replaceAll((name, value) -> value.contains("%%") ? inDollarSyntax(value, properties) : value);
        return values;
    }

    /** Kettle expands the values as it loads them, so that one behind <code>${X}</code> may use the other syntax. */
    private static String inDollarSyntax(String value, Properties known) {
        return Pattern.compile("%%(.+?)%%").matcher(value).replaceAll(reference -> {
            String name = reference.group(1);
            return Matcher.quoteReplacement(
                    known.getProperty(name, System.getProperty(name)) == null ? reference.group() : "${" + name + "}");
        });
    }

    /** What a top-level run starts with: these properties and, over them, the system's. */
    public static Map<String, String> variables(Map<String, String> properties) {
        Map<String, String> variables = new HashMap<>(properties);
        variables.putAll(toMap(System.getProperties()));
        // Kettle's scripts turn these two environment variables into system properties.
        for (String name : List.of("KETTLE_HOME", "KETTLE_JNDI_ROOT")) {
            String value = System.getenv(name);
            if (value != null && !value.isEmpty()) {
                variables.put(name, value);
            }
        }
        for (String name : List.of("SAMOVAR_LENIENT", "SAMOVAR_DIRECT_OUTPUT")) {
            variables.computeIfAbsent(name, System::getenv);
        }
        return variables;
    }

    private static Map<String, String> toMap(Properties properties) {
        Map<String, String> map = new HashMap<>();
        for (String name : properties.stringPropertyNames()) {
            map.put(name, properties.getProperty(name, ""));
        }
        return map;
    }
}
