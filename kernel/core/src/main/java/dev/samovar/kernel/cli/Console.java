package dev.samovar.kernel.cli;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.log.LogSink;
import java.io.PrintStream;
import java.util.List;

/** The process's standard output and error. On a terminal, it keeps a live display below the log. Thread-safe. */
public final class Console implements LogSink {
    private static final String UP_AND_CLEAR = "\u001b[1A\u001b[2K";

    private final PrintStream out;
    private final PrintStream err;
    private final boolean isTerminal;
    private List<String> display = List.of();

    public Console(PrintStream out, PrintStream err, boolean isTerminal) {
        this.out = out;
        this.err = err;
        this.isTerminal = isTerminal;
    }

    /** The launcher tells whether there is a terminal, since Java cannot. */
    public static Console system() {
        return new Console(System.out, System.err, Boolean.getBoolean("samovar.terminal"));
    }

    public boolean isTerminal() {
        return isTerminal;
    }

    public PrintStream out() {
        return out;
    }

    public void print(String line) {
        write(LogLevel.BASIC, line);
    }

    public void printError(String line) {
        write(LogLevel.ERROR, line);
    }

    @Override
    public synchronized void write(LogLevel level, String line) {
        List<String> shown = display;
        show(List.of());
        (level == LogLevel.ERROR ? err : out).println(line);
        show(shown);
    }

    /** Replaces the live display. Its lines are cut at the terminal's edge, so that each takes one row. */
    synchronized void show(List<String> lines) {
        if (!display.isEmpty() || !lines.isEmpty()) {
            StringBuilder text = new StringBuilder(UP_AND_CLEAR.repeat(display.size())).append("\u001b[?7l");
            lines.forEach(line -> text.append(line).append('\n'));
            out.print(text.append("\u001b[?7h"));
            out.flush();
            display = lines;
        }
    }
}
