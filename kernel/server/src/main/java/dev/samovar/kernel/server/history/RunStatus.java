package dev.samovar.kernel.server.history;

import dev.samovar.api.run.Result;

public enum RunStatus {
    QUEUED,
    RUNNING,
    PAUSED,
    STOPPING,
    SUCCEEDED,
    FAILED,
    STOPPED,
    /** The server died before the run had ended. */
    INTERRUPTED;

    public boolean hasEnded() {
        return compareTo(SUCCEEDED) >= 0;
    }

    public static RunStatus of(Result result) {
        return result.stopped() ? STOPPED : result.success() && result.errors() == 0 ? SUCCEEDED : FAILED;
    }
}
