package dev.samovar.kernel.cli;

import dev.samovar.kernel.run.Outcome;
import java.util.Map;

/** The exit codes of Kettle's pan and kitchen. */
public final class ExitCodes {
    public static final int SUCCESS = 0;
    public static final int FAILURE = 1;
    public static final int UNEXPECTED = 2;
    public static final int STEP_NOT_INITIALISED = 3;
    public static final int VERSION = 6;
    public static final int NOT_LOADED = 7;
    public static final int BAD_COMMAND_LINE = 8;
    public static final int USAGE = 9;

    private ExitCodes() {}

    public static int of(Outcome outcome, boolean isJob, Map<String, String> variables) {
        if (outcome.succeeded()) {
            return SUCCESS;
        }
        if (isJob) {
            return outcome.stage() == Outcome.Stage.LOADING ? NOT_LOADED : FAILURE;
        }
        if (outcome.stage() == Outcome.Stage.INITIALISING) {
            return STEP_NOT_INITIALISED;
        }
        String chosen =
                variables.getOrDefault("KETTLE_TRANS_PAN_JVM_EXIT_CODE", "").strip();
        return outcome.stage() == Outcome.Stage.RUNNING && chosen.matches("\\d{1,3}")
                ? Integer.parseInt(chosen)
                : FAILURE;
    }
}
