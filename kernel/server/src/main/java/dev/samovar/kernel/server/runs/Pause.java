package dev.samovar.kernel.server.runs;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.RunStopped;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.run.StepStatus;

/** Holds a transformation's steps at the moment they pass rows on. Thread-safe. */
final class Pause implements RunListener {
    private volatile boolean paused;

    synchronized void set(boolean pause) {
        paused = pause;
        notifyAll();
    }

    @Override
    public void rowsPassed(StepStatus step, Batch rows) {
        if (paused) {
            awaitRelease();
        }
    }

    private synchronized void awaitRelease() {
        try {
            while (paused) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new RunStopped();
        }
    }
}
