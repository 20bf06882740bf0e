package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.step.StepContext;
import java.util.List;

/** The run of a transformation that works as part of a step, and so shares its fate. */
final class StreamedCall {
    private StreamedCall() {}

    static void run(Call call, StepContext context) {
        Result result = context.run(call);
        for (Counter counter : List.of(Counter.INPUT, Counter.OUTPUT, Counter.UPDATED)) {
            context.counters().add(counter, result.count(counter));
        }
        if (!result.success()) {
            throw new SamovarException(
                    ErrorCode.CALL_FAILED, "The transformation " + call.file().path() + " has failed");
        }
    }
}
