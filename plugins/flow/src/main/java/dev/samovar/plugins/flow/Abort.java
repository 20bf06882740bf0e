package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Trait;
import java.util.Set;

@Step(id = "Abort", summary = "Ends the transformation once more than a number of rows have reached it.")
public record Abort(
        @Setting(value = "row_threshold", expand = Expand.VARIABLES, help = "How many rows may pass.")
        long threshold,

        @Setting(value = "message", expand = Expand.VARIABLES)
        String message,

        @Setting("always_log_rows") boolean logsRows,

        @Setting(
                value = "abort_option",
                help =
                        "ABORT stops at once without error. SAFE_STOP stops the sources, and finishes the rows under way.")
        Mode mode,

        @Setting(value = "abort_with_error", byDefault = "Y", help = "For files that have no <abort_option>.")
        boolean withError)
        implements Passing {

    public enum Mode {
        ABORT_WITH_ERROR,
        ABORT,
        SAFE_STOP,
        @Codes("")
        UNSET
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER, Trait.TAKES_ANY_LAYOUT);
    }

    @Override
    public void run(StepContext context) {
        long allowed = Math.max(0, threshold);
        long seen = 0;
        for (Batch batch : context.input()) {
            int harmless = (int) Math.max(0, Math.min(batch.size(), allowed - seen));
            LogLevel level = logsRows ? LogLevel.MINIMAL : LogLevel.ROW_LEVEL;
            for (int row = 0; row < harmless && context.log().shows(level); row++) {
                context.log().log(
                        level,
                        "Seen row nr " + (seen + row + 1) + " : " + RowText.of(batch.row(row), context.conversions()));
            }
            // As in Kettle, the row that ends the run is still passed on.
            context.outputs()
                    .emit(mode == Mode.SAFE_STOP ? batch : batch.slice(0, Math.min(batch.size(), harmless + 1)));
            if (harmless < batch.size() && seen <= allowed) {
                abort(batch.row(harmless), allowed + 1, context);
            }
            seen += batch.size();
        }
    }

    private void abort(Row row, long number, StepContext context) {
        String report = (message.isEmpty() ? "Aborting after having seen " + number + " rows." : message) + "\nRow "
                + number + " is " + RowText.of(row, context.conversions());
        if (mode == Mode.ABORT_WITH_ERROR || (mode == Mode.UNSET && withError)) {
            throw new SamovarException(ErrorCode.ABORTED, report);
        }
        context.log()
                .error(
                        mode == Mode.SAFE_STOP
                                ? report
                                : report + "\nWhat the other steps have not committed is undone");
        if (mode == Mode.SAFE_STOP) {
            context.stopSources();
        } else {
            context.stopAll();
        }
    }
}
