package dev.samovar.plugins.flow;

import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.xml.Element;

/** The steps that routing steps name. */
final class Targets {
    private Targets() {}

    /** False for the name of a step that was deleted, which Spoon leaves in the file and Kettle passes over. */
    static boolean exists(String step, StepEnvironment environment) {
        if (step.isEmpty()) {
            return false;
        }
        if (environment.outputSteps().contains(step)) {
            return true;
        }
        for (Element candidate : environment.execution().file().root().findAll("step")) {
            if (candidate.text("name").equalsIgnoreCase(step)) {
                return true;
            }
        }
        return false;
    }
}
