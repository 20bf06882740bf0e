package org.pentaho.di.trans.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.kettle.FieldValues;
import dev.samovar.library.kettle.RowReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;

/**
 * The state of one step copy that runs users' code, shared by all the {@link BaseStep}s that show it. The engine counts
 * rows a batch at a time, and the code expects them counted one by one, so those counts are kept here.
 */
public final class RunningStep {
    final StepContext context;
    final Trans trans;
    long read;
    long written;
    long skipped;
    volatile long errors;
    volatile boolean stopRequested;
    boolean outputDone;

    @Nullable
    RowMetaInterface inputLayout;

    private final Map<String, HopEnd.Incoming> incoming = new HashMap<>();
    private final Map<String, HopEnd.Outgoing> outgoing = new HashMap<>();
    private @Nullable RowReader mainInput;
    private @Nullable RowWriter mainOutput;
    private @Nullable RowWriter errorOutput;
    private Runnable beforeOutput = () -> {};

    public RunningStep(StepContext context) {
        this.context = context;
        this.trans = Trans.of(context, context.execution(), () -> stopRequested = true);
    }

    /** For a step that holds rows back: it is told before the code writes one, so that the order is kept. */
    public void beforeOutput(Runnable action) {
        beforeOutput = action;
    }

    /** For a step that reads its input itself. */
    public void countRead() {
        read++;
    }

    /** For a step that writes its output itself. */
    public void countWritten() {
        written++;
    }

    public long rowsRead() {
        return read;
    }

    /** Whether the code has asked to stop the transformation. */
    public boolean stopRequested() {
        return stopRequested;
    }

    /** Acts on {@code setErrors} and {@code stopAll}, which the code may call in either order, once it has returned. */
    public void conclude() {
        if (errors > 0) {
            throw new SamovarException(
                    ErrorCode.ABORTED,
                    "The code reported " + errors + (errors == 1 ? " error" : " errors")
                            + (read > 0 ? " by row " + read : ""));
        }
        if (stopRequested) {
            context.stopSources();
        }
    }

    RowReader mainInput() {
        if (mainInput == null) {
            mainInput = new RowReader(context.input());
        }
        return mainInput;
    }

    void write(RowMetaInterface layout, @Nullable Object[] row) {
        beforeOutput.run();
        if (mainOutput == null) {
            mainOutput = new RowWriter();
        }
        mainOutput.write(context.outputs(), layout, row);
        written++;
    }

    void reject(RowMetaInterface layout, @Nullable Object[] row, Rejection rejection) {
        beforeOutput.run();
        if (errorOutput == null) {
            errorOutput = new RowWriter();
        }
        Schema schema = errorOutput.schemaOf(layout);
        context.outputs().reject(Batch.ofRow(schema, FieldValues.fit(schema, row)), 0, rejection);
    }

    HopEnd.@Nullable Incoming from(String step) {
        return named(step, context.inputSteps())
                .map(name -> incoming.computeIfAbsent(name, unused -> new HopEnd.Incoming(name, context)))
                .orElse(null);
    }

    HopEnd.@Nullable Outgoing to(String step) {
        return named(step, context.outputSteps())
                .map(name -> outgoing.computeIfAbsent(
                        name, unused -> new HopEnd.Outgoing(name, context, () -> beforeOutput.run())))
                .orElse(null);
    }

    private static Optional<String> named(String wanted, List<String> steps) {
        return steps.stream().filter(wanted::equalsIgnoreCase).findFirst();
    }
}
