package dev.samovar.kernel.run;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.log.LogSink;
import dev.samovar.kernel.resume.Bookmark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What to run at the top level, and with what. Not thread-safe. */
public final class Launch {
    final String fileName;
    final Map<String, String> parameters = new LinkedHashMap<>();
    final Variables variables = new Variables();
    final List<RunListener> listeners = new ArrayList<>();
    List<String> arguments = List.of();
    LogLevel level = LogLevel.BASIC;
    LogSink log = (unusedLevel, line) -> System.out.println(line);
    Path workingFolder = Path.of("");
    Optional<Path> repository = Optional.empty();
    Optional<Bookmark> bookmark = Optional.empty();
    Optional<KettleFile> unsaved = Optional.empty();
    boolean offline;
    boolean writesLogTables = true;

    /** {@code fileName} is a path or URL. */
    public Launch(String fileName) {
        this.fileName = fileName;
    }

    /** Runs this file in place of the named one, whether or not it has been saved. */
    public Launch file(KettleFile file) {
        unsaved = Optional.of(file);
        return this;
    }

    /** Makes every file name that is a URL of another scheme than {@code file} an error. */
    public Launch offline() {
        offline = true;
        return this;
    }

    public Launch withoutLogTables() {
        writesLogTables = false;
        return this;
    }

    /** Starts a job where the bookmark says, and has it leave there the point at which it fails. */
    public Launch bookmark(Bookmark place) {
        bookmark = Optional.of(place);
        return this;
    }

    public Launch parameters(Map<String, String> values) {
        parameters.putAll(values);
        return this;
    }

    /** Adds top-level variables, such as those of {@link KettleHome#variables}. Later ones win. */
    public Launch variables(Map<String, String> values) {
        variables.setAll(values);
        return this;
    }

    public Launch arguments(List<String> values) {
        arguments = List.copyOf(values);
        return this;
    }

    public Launch level(LogLevel logLevel) {
        level = logLevel;
        return this;
    }

    public Launch logTo(LogSink sink) {
        log = sink;
        return this;
    }

    public Launch listener(RunListener listener) {
        listeners.add(listener);
        return this;
    }

    /** The folder that relative names resolve against. */
    public Launch workingFolder(Path folder) {
        workingFolder = folder;
        return this;
    }

    /** The root of the file repository, for calls by directory and name. Without it, the root is inferred. */
    public Launch repository(Path root) {
        repository = Optional.of(root);
        return this;
    }
}
