package dev.samovar.kernel.server.history;

import dev.samovar.api.run.LogLevel;

/** One line of a run's log, as Kettle would print it. Numbers start at 0. */
public record LogLine(long number, LogLevel level, String text) {}
