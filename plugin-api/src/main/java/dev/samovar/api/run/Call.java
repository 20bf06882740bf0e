package dev.samovar.api.run;

import dev.samovar.api.data.Batch;
import dev.samovar.api.variable.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** What to run with {@link RunContext#run}, and how. Not thread-safe. */
public final class Call {
    // Not UUID.randomUUID(), whose secure generator is slow to start.
    private final String id = new UUID(
                    ThreadLocalRandom.current().nextLong(),
                    ThreadLocalRandom.current().nextLong())
            .toString();
    private final KettleFile file;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final Map<String, Iterable<Batch>> feeds = new LinkedHashMap<>();
    private final Map<String, Consumer<Batch>> observers = new LinkedHashMap<>();
    private boolean inheritsVariables = true;
    private Optional<Variables> inheritance = Optional.empty();
    private boolean handsVariablesBack;
    private List<String> arguments = List.of();
    private Result previousResult = Result.EMPTY;
    private Optional<LogLevel> logLevel = Optional.empty();
    private Optional<Consumer<String>> logCopy = Optional.empty();

    public Call(KettleFile file) {
        this.file = file;
    }

    /** Passes a parameter. An empty value means its default; a name that the file does not declare is dropped. */
    public Call parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    /** Sets a variable over the inherited ones. A declared parameter of the same name still hides it. */
    public Call variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** Whether the file starts with a copy of the caller's variables, or only with the top-level ones. */
    public Call inheritVariables(boolean inherit) {
        inheritsVariables = inherit;
        return this;
    }

    /** Makes the file inherit these variables in place of the caller's. */
    public Call inheritFrom(Variables variables) {
        inheritance = Optional.of(variables);
        return this;
    }

    /** Like {@link #inheritFrom}, and the variables that the run ends with are written back. */
    public Call shareVariables(Variables variables) {
        handsVariablesBack = true;
        return inheritFrom(variables);
    }

    public Call arguments(List<String> arguments) {
        this.arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
        return this;
    }

    public Call previousResult(Result result) {
        previousResult = result;
        return this;
    }

    /** The default is the caller's level. */
    public Call logLevel(LogLevel level) {
        logLevel = Optional.of(level);
        return this;
    }

    /** Also gives each finished log line of the run to this consumer, one call at a time. */
    public Call copyLogTo(Consumer<String> lines) {
        logCopy = Optional.of(lines);
        return this;
    }

    /**
     * Adds rows to the main input of a step of the called transformation; they are read on another thread. A batch of no
     * rows declares the layout.
     */
    public Call feed(String step, Iterable<Batch> rows) {
        feeds.put(step, rows);
        return this;
    }

    /**
     * Shows each batch that a step of the called transformation passes on, on that step's threads. A copy that passes on
     * no rows shows a batch of none, if its layout is known.
     */
    public Call observe(String step, Consumer<Batch> observer) {
        observers.merge(step, observer, Consumer::andThen);
        return this;
    }

    /** The {@linkplain Execution#id id} that the run gets, so a call serves for one run only. */
    public String id() {
        return id;
    }

    public KettleFile file() {
        return file;
    }

    public Map<String, String> parameters() {
        return Collections.unmodifiableMap(parameters);
    }

    public Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    public boolean inheritsVariables() {
        return inheritsVariables;
    }

    public Optional<Variables> inheritance() {
        return inheritance;
    }

    public boolean handsVariablesBack() {
        return handsVariablesBack;
    }

    public List<String> arguments() {
        return arguments;
    }

    /** The result of the run starts from this one: its files stay, and so do its rows unless the run replaces them. */
    public Result previousResult() {
        return previousResult;
    }

    public Optional<LogLevel> logLevel() {
        return logLevel;
    }

    public Optional<Consumer<String>> logCopy() {
        return logCopy;
    }

    public Map<String, Iterable<Batch>> feeds() {
        return Collections.unmodifiableMap(feeds);
    }

    public Map<String, Consumer<Batch>> observers() {
        return Collections.unmodifiableMap(observers);
    }
}
