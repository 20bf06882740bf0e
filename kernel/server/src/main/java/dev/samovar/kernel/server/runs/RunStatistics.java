package dev.samovar.kernel.server.runs;

import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Totals since the server started. Thread-safe. */
public final class RunStatistics {
    public static final List<Double> BUCKET_SECONDS =
            List.of(0.025, 0.1, 1.0, 10.0, 60.0, 600.0, 3600.0, Double.POSITIVE_INFINITY);

    private final Map<RunStatus, Long> ended =
            new EnumMap<>(Map.of(RunStatus.SUCCEEDED, 0L, RunStatus.FAILED, 0L, RunStatus.STOPPED, 0L));
    private final Map<Double, Long> atMost = new TreeMap<>();
    private double seconds;
    private long rejected;

    /** @param atMost for each bucket, how many runs took no longer */
    public record Totals(Map<RunStatus, Long> ended, Map<Double, Long> atMost, double seconds, long rejected) {}

    RunStatistics() {
        BUCKET_SECONDS.forEach(bound -> atMost.put(bound, 0L));
    }

    synchronized void ended(RunSummary run) {
        ended.merge(run.status(), 1L, Long::sum);
        if (run.started() != null && run.ended() != null) {
            double took = Duration.between(run.started(), run.ended()).toNanos() / 1e9;
            seconds += took;
            atMost.replaceAll((bound, count) -> took <= bound ? count + 1 : count);
        }
    }

    synchronized void rejected() {
        rejected++;
    }

    public synchronized Totals totals() {
        return new Totals(new EnumMap<>(ended), new TreeMap<>(atMost), seconds, rejected);
    }
}
