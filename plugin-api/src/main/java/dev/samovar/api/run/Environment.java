package dev.samovar.api.run;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a step or job entry may use before it runs. {@code samovar check} lends this too, so code that gets no more
 * than an environment must have no side effects. Thread-safe.
 */
public interface Environment {
    /** The name of the step or entry. */
    String name();

    Execution execution();

    Variables variables();

    Conversions conversions();

    Log log();

    /** The name of this machine, or what {@code KETTLE_SYSTEM_HOSTNAME} says that it is. */
    default String hostName() {
        try {
            String given = variables().get("KETTLE_SYSTEM_HOSTNAME", "");
            return given.isEmpty() ? InetAddress.getLocalHost().getHostName() : given;
        } catch (IOException e) {
            return "localhost";
        }
    }

    FileAccess files();

    /** The {@code <connection>} of this name, from shared.xml or else from the file. A missing one is an error. */
    Element connection(String name);

    /** Reads a transformation or job. It is parsed again only if it has changed. */
    KettleFile load(FileReference reference);

    /** The one instance of the {@link Extension} with this id, if a plugin provides it. */
    <T> Optional<T> extension(String point, String id, Class<T> type);

    /** The settings of a step type, for injecting into it. */
    Optional<SettingsType> stepSettings(String stepType);

    /**
     * The classes that users' code and connections see: the named plugin folder if {@code folder} is not empty, then
     * the dropped-in helper jars, then the libraries and drivers that Samovar ships, then the JDK. The loader is the
     * same object until those jars change.
     */
    ClassLoader userClasses(String folder);

    /**
     * The object kept under this key, made on first use. At the end of its lifetime it is committed if it is {@link
     * dev.samovar.api.file.Transactional} and the run has succeeded, and closed if it is {@link AutoCloseable}.
     */
    <T> T shared(Lifetime lifetime, Object key, Class<T> type, Supplier<T> factory);

    /**
     * Something costly to make that needs no closing, such as a compiled script, shared by all runs. It is dropped when
     * plugins or helper jars change, or when room is needed.
     */
    <T> T cached(Object key, Class<T> type, Supplier<T> factory);
}
