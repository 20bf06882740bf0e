package dev.samovar.api.step;

import dev.samovar.api.data.Schema;

/**
 * A step that deals with each batch as it comes: it never waits, holds no resource and does nothing at the end of the
 * stream. The engine fuses chains of these into one task. Any other step is a {@link TaskStep}.
 */
public non-sealed interface BatchStep extends StepDefinition {
    /**
     * Looks up fields and prepares the work, without side effects. Called once for each copy, before its first batch,
     * and not at all if the stream ends without a layout.
     */
    Binding bind(Schema input, StepEnvironment environment);
}
