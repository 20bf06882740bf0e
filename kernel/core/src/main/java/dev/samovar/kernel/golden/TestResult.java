package dev.samovar.kernel.golden;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** How one test has ended. {@code details} tell what was recorded, what differs, or why it could not run. */
public record TestResult(Path folder, Verdict verdict, List<String> details, Duration elapsed) {
    public enum Verdict {
        PASSED,
        RECORDED,
        /** The rows differ. */
        FAILED,
        /** The transformation, or the test itself, did not run to its end. */
        ERROR
    }

    public boolean succeeded() {
        return verdict == Verdict.PASSED || verdict == Verdict.RECORDED;
    }
}
