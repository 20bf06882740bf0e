package dev.samovar.kernel.log;

import dev.samovar.api.run.LogLevel;

/** Takes finished log lines, without a line end, from any thread. */
@FunctionalInterface
public interface LogSink {
    void write(LogLevel level, String line);

    default LogSink and(LogSink other) {
        return (level, line) -> {
            write(level, line);
            other.write(level, line);
        };
    }
}
