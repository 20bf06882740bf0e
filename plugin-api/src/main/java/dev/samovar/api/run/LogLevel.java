package dev.samovar.api.run;

import java.util.Optional;

/** Kettle's log levels, from quiet to verbose. */
public enum LogLevel {
    NOTHING("Nothing"),
    ERROR("Error"),
    MINIMAL("Minimal"),
    BASIC("Basic"),
    DETAILED("Detailed"),
    DEBUG("Debug"),
    ROW_LEVEL("Rowlevel");

    private final String label;

    LogLevel(String label) {
        this.label = label;
    }

    /** The level with this name, in any case. */
    public static Optional<LogLevel> parse(String text) {
        for (LogLevel level : values()) {
            if (level.label.equalsIgnoreCase(text)) {
                return Optional.of(level);
            }
        }
        return Optional.empty();
    }

    public String label() {
        return label;
    }

    /** Whether a log at this level shows a message of the other. */
    public boolean shows(LogLevel message) {
        return message != NOTHING && compareTo(message) >= 0;
    }
}
