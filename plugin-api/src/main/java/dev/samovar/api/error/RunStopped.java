package dev.samovar.api.error;

/**
 * Unwinds a step or job entry whose run was stopped, or has failed elsewhere. Every blocking call into the engine can
 * throw it. It is an {@link Error} so that neither plugins nor users' scripts catch it by accident.
 */
public final class RunStopped extends Error {
    private static final long serialVersionUID = 1;

    public RunStopped() {
        super("The run was stopped", null, false, false);
    }
}
