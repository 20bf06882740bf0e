package dev.samovar.kernel.resume;

import java.util.Optional;

/** Tells a job where to start, and learns from it where it could be resumed. Thread-safe. */
public final class Bookmark {
    private final Optional<ResumePoint> start;
    private volatile Optional<ResumePoint> failure;
    private volatile boolean lost;

    public Bookmark(Optional<ResumePoint> start) {
        this.start = start;
        // A job that cannot even be loaded still stands where it stood.
        this.failure = start;
    }

    public Optional<ResumePoint> start() {
        return start;
    }

    /** Empty unless the job has failed or been stopped at an entry, and can go on from there. */
    public Optional<ResumePoint> failure() {
        return failure;
    }

    public void failedAt(Optional<ResumePoint> point) {
        failure = point;
    }

    /** The job has failed, and too much of its state is gone to resume it. */
    public void lose() {
        failure = Optional.empty();
        lost = true;
    }

    public boolean isLost() {
        return lost;
    }
}
