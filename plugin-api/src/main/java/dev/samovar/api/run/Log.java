package dev.samovar.api.run;

/** The log of one step or job entry. Thread-safe. To fail, throw; do not also log. */
public interface Log {
    LogLevel level();

    /** Writes the message if the log's level shows it. */
    void log(LogLevel level, String message);

    /** The same log, with another subject in front of its lines. */
    Log withSubject(String subject);

    default boolean shows(LogLevel level) {
        return level().shows(level);
    }

    default void error(String message) {
        log(LogLevel.ERROR, message);
    }

    default void basic(String message) {
        log(LogLevel.BASIC, message);
    }

    default void detailed(String message) {
        log(LogLevel.DETAILED, message);
    }

    default void debug(String message) {
        log(LogLevel.DEBUG, message);
    }
}
