package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** Resolves JNDI names from simple-jndi's local file, and from nowhere else. */
final class JndiFile {
    private JndiFile() {}

    static ConnectionSettings.Login login(String name, Environment environment) {
        Variables variables = environment.variables();
        String root = variables.get("KETTLE_JNDI_ROOT", Objects.toString(System.getenv("KETTLE_JNDI_ROOT"), ""));
        Path file = environment
                .files()
                .resolve(root.isBlank() ? "simple-jndi" : root)
                .resolve("jdbc.properties");
        Properties entries = new Properties();
        try (InputStream bytes = Files.newInputStream(file)) {
            entries.load(bytes);
        } catch (IOException e) {
            throw SamovarException.io("look up the JNDI name '" + name + "' in " + file, e);
        } catch (IllegalArgumentException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, file + " has a broken \\u escape", e);
        }
        String prefix = name.replaceFirst("^(java:)?(/?comp/env/)?(jdbc/)?", "") + "/";
        String url = entries.getProperty(prefix + "url", "").strip();
        if (url.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.MISSING_CONNECTION, "The JNDI name '" + name + "' has no " + prefix + "url in " + file);
        }
        return new ConnectionSettings.Login(
                url,
                entries.getProperty(prefix + "driver", "").strip(),
                entries.getProperty(prefix + "user", "").strip(),
                Passwords.reveal(entries.getProperty(prefix + "password", ""), variables),
                Map.of());
    }
}
