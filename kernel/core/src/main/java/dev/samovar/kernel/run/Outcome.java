package dev.samovar.kernel.run;

import dev.samovar.api.run.Result;

/** How the run of one file has ended. */
public record Outcome(Result result, Stage stage) {
    /** How far it got. */
    public enum Stage {
        /** The file could not be read, or needs a plugin that is missing. */
        LOADING,
        /** A step could not be configured or opened. */
        INITIALISING,
        RUNNING
    }

    public static Outcome failedWhile(Stage stage) {
        return new Outcome(Result.EMPTY.failed(), stage);
    }

    public boolean succeeded() {
        return result.success() && result.errors() == 0 && !result.stopped();
    }
}
