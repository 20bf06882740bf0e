package dev.samovar.kernel.run;

import dev.samovar.api.step.MemoryBudget;
import dev.samovar.kernel.model.Documents;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * What all runs of a process share.
 *
 * @param temporaryFiles notes a file that must go if the process is killed, and gives the action that forgets it
 */
public record ProcessServices(Documents documents, MemoryBudget memory, Function<Path, Runnable> temporaryFiles) {}
