package dev.samovar.api.step;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Review;
import java.util.List;
import java.util.Set;

/**
 * A step with its settings bound. The class is a settings record, or takes one in its only constructor, which must have
 * no side effects. An instance is made for each copy of the step in each run.
 */
public sealed interface StepDefinition permits BatchStep, TaskStep {
    /** Promises that let the engine do more. Making none is always safe. */
    default Set<Trait> traits() {
        return Set.of();
    }

    default Split split() {
        return Split.NONE;
    }

    /** The steps that this one addresses with {@link Outputs#target}. Empty names are passed over. */
    default List<String> targetSteps() {
        return List.of();
    }

    /** For {@code samovar check}: throws what a run is sure to throw, such as a script's syntax error. */
    default void check(Environment environment) {}

    /** For {@code samovar check}: tells what is worth knowing and is no failure. No side effects. */
    default void review(Review review) {}
}
