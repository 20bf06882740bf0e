package dev.samovar.api.testkit;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.Result;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What {@link StepRunner} and {@link EntryRunner} both take.
 *
 * @param <F> the runner, so that calls chain
 */
public abstract sealed class Fixture<F extends Fixture<F>> permits StepRunner, EntryRunner {
    final Variables variables = new Variables();
    final Map<String, Element> connections = new HashMap<>();
    final List<Class<?>> extensions = new ArrayList<>();
    Element settings = Element.of("settings", "");
    Path folder = Path.of("");
    List<String> arguments = List.of();
    Result previous = Result.EMPTY;
    Function<Call, Result> calls = call -> {
        throw new IllegalStateException(
                "This test must say with onCall() what running " + call.file().name() + " gives");
    };

    abstract F self();

    /** The tags inside the {@code <step>} or {@code <entry>}, as Spoon saves them. */
    public F settings(String xml) {
        settings = XmlReader.parse("<settings>" + xml + "</settings>");
        return self();
    }

    public F variable(String name, String value) {
        variables.set(name, value);
        return self();
    }

    /** The folder that relative file names resolve against. */
    public F folder(Path folder) {
        this.folder = folder;
        return self();
    }

    /** A whole {@code <connection>} element. */
    public F connection(String xml) {
        Element connection = XmlReader.parse(xml);
        connections.put(connection.text("name"), connection);
        return self();
    }

    /** Makes a class annotated with {@link Extension} or {@link Step} known. */
    public F extension(Class<?> type) {
        extensions.add(type);
        return self();
    }

    public F arguments(String... arguments) {
        this.arguments = List.of(arguments);
        return self();
    }

    public F previousResult(Result result) {
        previous = result;
        return self();
    }

    /** Stands in for the engine when the plugin runs another file. */
    public F onCall(Function<Call, Result> calls) {
        this.calls = calls;
        return self();
    }
}
