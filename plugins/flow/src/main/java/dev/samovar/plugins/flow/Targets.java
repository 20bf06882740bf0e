package dev.samovar.plugins.flow;

import dev.samovar.api.run.Environment;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.xml.Element;
import java.util.Optional;

/** The other steps that a step names. */
final class Targets {
    private Targets() {}

    /** False for the name of a step that was deleted, which Spoon leaves in the file and Kettle passes over. */
    static boolean exists(String step, StepEnvironment environment) {
        return !step.isEmpty()
                && (environment.outputSteps().contains(step)
                        || find(step, environment).isPresent());
    }

    static Optional<Element> find(String step, Environment environment) {
        return environment.execution().file().root().findAll("step").stream()
                .filter(candidate -> candidate.text("name").equalsIgnoreCase(step))
                .findFirst();
    }
}
