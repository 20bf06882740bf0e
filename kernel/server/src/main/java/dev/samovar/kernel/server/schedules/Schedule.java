package dev.samovar.kernel.server.schedules;

import dev.samovar.kernel.server.runs.RunRequest;
import dev.samovar.kernel.server.runs.RunRequests;
import dev.samovar.kernel.server.workspace.Workspace;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * When to run a workspace file, and what to do when that goes wrong. Members that are absent take their defaults.
 *
 * @param cron five fields, or six with the seconds first
 * @param timeZone the server's by default
 * @param retries how often a failed run is started again
 */
public record Schedule(
        String file,
        String cron,
        @Nullable String timeZone,
        @Nullable Map<String, String> parameters,
        @Nullable String level,
        @Nullable Boolean enabled,
        @Nullable Overlap overlap,
        @Nullable Missed missed,
        @Nullable Integer retries,
        @Nullable Integer retryDelaySeconds) {

    /** What happens when a time comes while the previous run, or its retry, is still under way. */
    public enum Overlap {
        SKIP,
        /** One run waits for the previous to end. */
        WAIT,
        ALLOW
    }

    /** What happens to the times that passed while the server was down. */
    public enum Missed {
        SKIP,
        RUN_ONCE
    }

    public RunRequest toRequest(Workspace workspace) {
        return new RunRequest(
                workspace.kettleFile(file), parameterValues(), Map.of(), List.of(), RunRequests.level(level));
    }

    Schedule withDefaults() {
        return new Schedule(
                file,
                cron.strip(),
                Objects.requireNonNullElse(timeZone, ZoneId.systemDefault().getId()),
                parameterValues(),
                RunRequests.level(level).label(),
                Objects.requireNonNullElse(enabled, true),
                Objects.requireNonNullElse(overlap, Overlap.SKIP),
                Objects.requireNonNullElse(missed, Missed.RUN_ONCE),
                Objects.requireNonNullElse(retries, 0),
                Objects.requireNonNullElse(retryDelaySeconds, 60));
    }

    Map<String, String> parameterValues() {
        return Objects.requireNonNullElse(parameters, Map.of());
    }

    Schedule withParameters(Map<String, String> values) {
        return new Schedule(file, cron, timeZone, values, level, enabled, overlap, missed, retries, retryDelaySeconds);
    }
}
