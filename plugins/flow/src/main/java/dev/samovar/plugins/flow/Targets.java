package dev.samovar.plugins.flow;

import dev.samovar.api.run.Environment;
import dev.samovar.api.xml.Element;
import java.util.Optional;

/** The other steps that a step names. */
final class Targets {
    private Targets() {}

    static Optional<Element> find(String step, Environment environment) {
        return environment.execution().file().root().findAll("step").stream()
                .filter(candidate -> candidate.text("name").equalsIgnoreCase(step))
                .findFirst();
    }
}
