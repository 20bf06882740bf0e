package dev.samovar.kernel.check;

import dev.samovar.api.data.Schema;
import java.util.Optional;

/** The fields that enter a step by its main input, and those that leave it. Each is empty where only a run can tell. */
public record StepLayout(Optional<Schema> input, Optional<Schema> output) {}
