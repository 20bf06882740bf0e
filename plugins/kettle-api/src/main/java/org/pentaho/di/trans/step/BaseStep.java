package org.pentaho.di.trans.step;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Rejection;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.xml.Element;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.logging.RunObject;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;

/** A running step, as users' code sees it. */
public class BaseStep extends RunObject implements StepInterface {
    private static final long DEFAULT_FEEDBACK_ROWS = 50_000;

    public boolean first = true;

    private final RunningStep step;
    private final StepContext context;
    private final long feedbackRows;

    public BaseStep(RunningStep step) {
        super(step.context, step.context.variables());
        this.step = step;
        this.context = step.context;
        Element info = context.execution().file().info();
        feedbackRows =
                info.flag("feedback_shown", true) ? Const.toLong(info.text("feedback_size"), DEFAULT_FEEDBACK_ROWS) : 0;
    }

    @Override
    public boolean init(StepMetaInterface meta, StepDataInterface data) {
        return true;
    }

    public void initBeforeStart() throws KettleStepException {
        // For an override to fill.
    }

    @Override
    public void dispose(StepMetaInterface meta, StepDataInterface data) {
        // The engine closes what it has lent.
    }

    /** Called on another thread when the run is stopped. */
    public void stopRunning(StepMetaInterface meta, StepDataInterface data) throws KettleException {
        // For an override to fill.
    }

    @Override
    public String getStepname() {
        return context.name();
    }

    @Override
    public int getCopy() {
        return context.copy();
    }

    public int getUniqueStepNrAcrossSlaves() {
        return context.copy();
    }

    public int getUniqueStepCountAcrossSlaves() {
        return context.copies();
    }

    public @Nullable String getPartitionID() {
        return Const.NVL(context.partitionId(), null);
    }

    @Override
    public StepMeta getStepMeta() {
        return new StepMeta(context);
    }

    @Override
    public Trans getTrans() {
        return step.trans;
    }

    public Trans getDispatcher() {
        return getTrans();
    }

    public TransMeta getTransMeta() {
        return getTrans().getTransMeta();
    }

    @Override
    public VariableSpace getParentVariableSpace() {
        return getTrans();
    }

    /** Waits for the layout. Null if the input has ended without one. */
    public @Nullable RowMetaInterface getInputRowMeta() {
        if (step.inputLayout == null) {
            step.inputLayout = step.mainInput().schema().map(RowMeta::of).orElse(null);
        }
        return step.inputLayout;
    }

    public void setInputRowMeta(RowMetaInterface layout) {
        step.inputLayout = layout;
    }

    @Override
    public @Nullable Object @Nullable [] getRow() throws KettleException {
        return step.stopRequested ? null : counted(step.mainInput().next());
    }

    public @Nullable Object @Nullable [] getRowFrom(RowSet hop) throws KettleStepException {
        return step.stopRequested ? null : counted(hop.getRow());
    }

    private @Nullable Object @Nullable [] counted(@Nullable Object @Nullable [] row) {
        if (row != null) {
            step.read++;
        }
        return row;
    }

    @Override
    public void putRow(RowMetaInterface layout, @Nullable Object[] row) throws KettleStepException {
        step.write(layout, row);
    }

    public void putRowTo(RowMetaInterface layout, @Nullable Object[] row, RowSet hop) throws KettleStepException {
        hop.putRow(layout, row);
        step.written++;
    }

    public void putError(
            RowMetaInterface layout,
            @Nullable Object[] row,
            long errors,
            @Nullable String descriptions,
            @Nullable String fields,
            @Nullable String codes)
            throws KettleStepException {
        step.reject(
                layout,
                row,
                new Rejection(
                        Const.nullToEmpty(codes), Const.nullToEmpty(fields), Const.nullToEmpty(descriptions), errors));
    }

    public @Nullable RowSet findInputRowSet(String from) throws KettleStepException {
        return step.from(from);
    }

    public @Nullable RowSet findOutputRowSet(String to) throws KettleStepException {
        return step.to(to);
    }

    public List<RowSet> getInputRowSets() {
        return context.inputSteps().stream()
                .<RowSet>map(name -> requireNonNull(step.from(name)))
                .toList();
    }

    public List<RowSet> getOutputRowSets() {
        return context.outputSteps().stream()
                .<RowSet>map(name -> requireNonNull(step.to(name)))
                .toList();
    }

    @Override
    public void setOutputDone() {
        step.outputDone = true;
    }

    public boolean outputIsDone() {
        return step.outputDone;
    }

    @Override
    public void stopAll() {
        step.stopRequested = true;
    }

    @Override
    public boolean isStopped() {
        return step.stopRequested || context.isStopped();
    }

    @Override
    public long getErrors() {
        return step.errors;
    }

    @Override
    public void setErrors(long errors) {
        step.errors = errors;
    }

    public void addResultFile(ResultFile file) {
        context.addResultFile(file.toSamovar());
    }

    public boolean checkFeedback(long rows) {
        return feedbackRows > 0 && rows > 0 && rows % feedbackRows == 0;
    }

    public long getProcessed() {
        return Math.max(step.read, step.written);
    }

    @Override
    public long getLinesRead() {
        return step.read;
    }

    public long incrementLinesRead() {
        return ++step.read;
    }

    public void setLinesRead(long count) {
        step.read = count;
    }

    @Override
    public long getLinesWritten() {
        return step.written;
    }

    public long incrementLinesWritten() {
        return ++step.written;
    }

    public void setLinesWritten(long count) {
        step.written = count;
    }

    public long getLinesSkipped() {
        return step.skipped;
    }

    public long incrementLinesSkipped() {
        return ++step.skipped;
    }

    public void setLinesSkipped(long count) {
        step.skipped = count;
    }

    public long decrementLinesRead() {
        return --step.read;
    }

    public long decrementLinesWritten() {
        return --step.written;
    }

    @Override
    public long getLinesInput() {
        return context.counters().get(Counter.INPUT);
    }

    public long incrementLinesInput() {
        return context.counters().add(Counter.INPUT, 1);
    }

    public void setLinesInput(long count) {
        context.counters().add(Counter.INPUT, count - getLinesInput());
    }

    @Override
    public long getLinesOutput() {
        return context.counters().get(Counter.OUTPUT);
    }

    public long incrementLinesOutput() {
        return context.counters().add(Counter.OUTPUT, 1);
    }

    public void setLinesOutput(long count) {
        context.counters().add(Counter.OUTPUT, count - getLinesOutput());
    }

    @Override
    public long getLinesUpdated() {
        return context.counters().get(Counter.UPDATED);
    }

    public long incrementLinesUpdated() {
        return context.counters().add(Counter.UPDATED, 1);
    }

    public void setLinesUpdated(long count) {
        context.counters().add(Counter.UPDATED, count - getLinesUpdated());
    }

    @Override
    public long getLinesRejected() {
        return context.counters().get(Counter.REJECTED);
    }

    public long incrementLinesRejected() {
        return context.counters().add(Counter.REJECTED, 1);
    }

    public void setLinesRejected(long count) {
        context.counters().add(Counter.REJECTED, count - getLinesRejected());
    }

    @Override
    public String toString() {
        return getStepname() + "." + getCopy();
    }
}
