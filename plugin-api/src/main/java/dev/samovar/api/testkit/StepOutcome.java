package dev.samovar.api.testkit;

import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Result;
import dev.samovar.api.variable.Variables;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a step did under {@link StepRunner}.
 *
 * @param output the rows that it emitted to all hops
 * @param result the result rows and files that it added
 * @param variables as the step left them
 */
public record StepOutcome(
        Rows output,
        Map<String, Rows> targets,
        List<Rejected> rejected,
        Counters counters,
        Result result,
        Variables variables,
        List<String> log) {

    public record Rejected(List<@Nullable Object> row, Rejection reason) {}

    /** The rows that it sent to one step. */
    public Rows target(String step) {
        return targets.getOrDefault(step, Rows.of(Schema.EMPTY));
    }
}
