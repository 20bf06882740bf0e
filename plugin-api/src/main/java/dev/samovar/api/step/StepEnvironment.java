package dev.samovar.api.step;

import dev.samovar.api.run.Environment;
import java.util.List;

/** A step copy's place in its transformation. Its variables are a copy of the transformation's. */
public interface StepEnvironment extends Environment {
    /** The number of this copy, from 0. */
    int copy();

    int copies();

    /** The id of this copy's partition, or "" if the step is not partitioned. */
    String partitionId();

    /** The steps with an enabled hop to this one, info steps included, in the order of the hops. */
    List<String> inputSteps();

    /** The steps that an enabled hop leads to, but for the error hop. */
    List<String> outputSteps();

    /** False for "" and for the name of a step that was deleted, which Spoon leaves in the file and Kettle passes over. */
    default boolean hasStep(String step) {
        return !step.isEmpty()
                && (outputSteps().contains(step)
                        || execution().file().root().findAll("step").stream()
                                .anyMatch(candidate -> candidate.text("name").equalsIgnoreCase(step)));
    }
}
