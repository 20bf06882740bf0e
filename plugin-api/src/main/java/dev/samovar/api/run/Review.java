package dev.samovar.api.run;

import dev.samovar.api.data.Schema;
import java.util.Optional;

/**
 * Takes what a step or job entry knows from its settings and {@code samovar check} cannot. Where a value is optional,
 * it is empty if only a run can tell.
 */
public interface Review {
    Environment environment();

    /** The layout of a step's main input, with the keys that it is known to be sorted on. */
    Optional<Schema> input();

    /** The same for the rows from one step. */
    Optional<Schema> input(String step);

    /** A likely mistake that need not fail the run. Say what it is, and what to do. */
    void warn(String message);

    /** With these settings the result may not be Kettle's. Say what Kettle does, and what happens here. */
    void differs(String how);

    /** It sets a variable for what runs after it. */
    void setsVariable(String name, Optional<String> value);

    /** It sets variables whose names only a run can tell. */
    void setsAnyVariable();

    /** It reads a variable by its bare name. References in the settings, such as <code>${X}</code>, are found anyway. */
    void readsVariable(String name);

    /** It hands a parameter to the files that it calls. A file that does not declare it does not get it. */
    void passesParameter(String name, Optional<String> value);

    /** It sets a variable in the files that it calls. */
    void passesVariable(String name, Optional<String> value);

    /** The layout that the step gives is only what its author expects: the rows of a run may have other fields. */
    void outputMayDiffer();

    /** It changes the settings of the files that it calls, so what is saved in them need not make sense. */
    void injects();
}
