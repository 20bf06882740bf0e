package dev.samovar.api.step;

import dev.samovar.api.data.Schema;
import dev.samovar.api.run.FileReference;
import java.util.List;
import java.util.Optional;

/**
 * A step that runs as a task of its own: a source, a writer, a sort, a join, a script.
 *
 * <p>The engine calls {@link #prepare} on all steps, then {@link #open} on all, and only then lets rows move. Each
 * {@link Task} then runs on its own thread. A step has finished once its task has returned, has been closed, and what it
 * {@linkplain StepContext#own owns} has been committed; only then do the next steps see the end of their input.
 */
public non-sealed interface TaskStep extends StepDefinition {
    /** The steps that it reads apart, with {@link StepContext#input(String)}. Their rows are not in the main input. */
    default List<String> infoSteps() {
        return List.of();
    }

    /**
     * The layout that it will emit, or empty if that is known only when it runs. No side effects. This serves {@code
     * samovar check}, and tells the next steps the layout of a stream that ends without rows.
     */
    default Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.empty();
    }

    /** For {@code samovar check}: the fields of the main input that it needs, where {@link #outputSchema} does not look them up. */
    default List<String> inputFields() {
        return List.of();
    }

    /** The steps that it waits for or whose counters it reads, with or without a hop. A preview runs those too. */
    default List<String> watchedSteps() {
        return List.of();
    }

    /** One-off work that other steps may depend on, such as SQL that creates their tables. */
    default void prepare(StepContext context) {}

    /** Takes files and connections. It must neither read nor emit rows. A failure here is a failure to initialise. */
    Task open(StepContext context);

    /** For {@code samovar check}: the files that this step runs. */
    default List<FileReference> calledFiles() {
        return List.of();
    }
}
