package dev.samovar.api.job;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import java.util.List;

/**
 * A job entry with its settings bound. The class is a settings record, or takes one in its only constructor, which must
 * have no side effects. An instance is made each time the entry is reached, with the variables of that moment, and is
 * used by one thread.
 */
public interface EntryDefinition {
    /**
     * Does the work, and returns the result that decides which hops are followed. To fail with a reason, throw {@code
     * SamovarException}: the engine logs it, and goes on with the previous result made false and one error.
     */
    Result execute(Result previous, EntryContext context);

    /** Whether hops may depend on the result. From an entry that does not evaluate, only unconditional ones lead on. */
    default boolean evaluates() {
        return true;
    }

    /** Whether {@code previous} keeps its error count. For most entries it is zeroed first. */
    default boolean seesErrors() {
        return false;
    }

    /** Whether the job begins again here when it has ended. Asked only of the entry that it starts with. */
    default boolean repeatsJob() {
        return false;
    }

    /** For {@code samovar check}: throws what {@link #execute} is sure to throw, without side effects. */
    default void check(Environment environment) {}

    /** For {@code samovar check}: tells what is worth knowing and is no failure. No side effects. */
    default void review(Review review) {}

    /** For {@code samovar check}: the files that this entry runs. */
    default List<FileReference> calledFiles() {
        return List.of();
    }
}
