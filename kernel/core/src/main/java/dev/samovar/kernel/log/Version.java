package dev.samovar.kernel.log;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The version of this build. */
public final class Version {
    private static final Properties BUILD = load();

    private Version() {}

    public static String number() {
        return BUILD.getProperty("version");
    }

    public static String buildDate() {
        return BUILD.getProperty("built");
    }

    private static Properties load() {
        Properties properties = new Properties();
        try (InputStream in = Version.class.getResourceAsStream("version.properties")) {
            properties.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }
}
