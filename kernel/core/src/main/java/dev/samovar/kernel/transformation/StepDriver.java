package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.TaskStep;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.PluginContext;
import dev.samovar.kernel.run.StepStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Takes one step copy through its life: prepare, open, rows, then commit or abort. */
abstract sealed class StepDriver permits BatchDriver, TaskDriver {
    final StepCopy step;
    private final TransformationRun transformation;
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile boolean failed;
    private volatile boolean windingDown;

    StepDriver(TransformationRun transformation, StepCopy step) {
        this.transformation = transformation;
        this.step = step;
    }

    static StepDriver of(TransformationRun transformation, StepCopy step) {
        return step.definition() instanceof TaskStep definition
                ? new TaskDriver(transformation, step, definition)
                : new BatchDriver(transformation, step, (BatchStep) step.definition());
    }

    void prepare() {}

    void open() {}

    /** Reads and emits all rows. */
    abstract void work();

    /** Lets go of what the plugin holds itself. It may be called twice. */
    void release() {}

    /** The layout of a stream that has had no rows. */
    abstract Optional<Schema> emptyOutput();

    Optional<Schema> inputSchema() {
        return step.input().knownSchema();
    }

    /** Runs the copy to its end on the calling thread. */
    final void run() {
        step.enter(StepStatus.State.RUNNING);
        if (attempt(this::work) || (windingDown && !failed)) {
            finish();
        } else {
            abort();
        }
    }

    /** Makes a source stop, and still count as finished. */
    final void windDown() {
        windingDown = true;
        step.stopSignal().stop();
    }

    final boolean isWindingDown() {
        return windingDown && !transformation.isStopping();
    }

    /** Calls into the plugin. A failure stops the run, and gives false. */
    final boolean attempt(Runnable call) {
        try {
            PluginContext.runIn(step.definition().getClass(), call);
            return true;
        } catch (RunStopped e) {
            return false;
        } catch (Throwable thrown) {
            // What goes wrong in a step that is being stopped, such as a cancelled query, is an effect and not a cause.
            if (!step.isStopped()) {
                fail(Failures.explain(thrown));
            }
            return false;
        }
    }

    final void fail(SamovarException failure) {
        failed = true;
        transformation.fail(step, failure);
    }

    final void finish() {
        List<Optional<Schema>> output = new ArrayList<>();
        boolean committed = attempt(() -> {
            step.outputs().flush();
            release();
            if (!isWindingDown()) {
                step.throwIfStopped();
            }
            step.owned().commit();
            step.owned().close();
            transformation.copyCommitted(step);
            output.add(step.outputs().declared().or(this::emptyOutput));
        });
        if (!committed) {
            abort();
        } else if (ended.compareAndSet(false, true)) {
            leave(StepStatus.State.FINISHED);
            if (!attempt(() -> step.outputs().end(output.get(0), inputSchema()))) {
                step.outputs().abort();
            }
        }
    }

    public final void abort() {
        attempt(this::release);
        abandon();
    }

    /** Ends the copy without a call to its task, which may never have returned. */
    final void abandon() {
        if (ended.compareAndSet(false, true)) {
            attempt(step.owned()::close);
            if (!failed && !step.isStopped()) {
                // It was cut off by a step before it, or threw a stop of its own. Either way the run is not whole.
                transformation.noteIncomplete(step);
            }
            leave(failed ? StepStatus.State.FAILED : StepStatus.State.STOPPED);
            attempt(step.outputs()::abort);
        }
    }

    private void leave(StepStatus.State state) {
        step.stopSignal().close();
        step.discardInput();
        Counters counters = step.counters();
        long moved = counters.get(Counter.READ)
                + counters.get(Counter.WRITTEN)
                + counters.get(Counter.INPUT)
                + counters.get(Counter.OUTPUT);
        LogLevel level = moved > 0 || failed ? LogLevel.BASIC : LogLevel.DETAILED;
        if (step.log().shows(level)) {
            step.log().log(
                    level,
                    "Finished processing (I=" + counters.get(Counter.INPUT) + ", O=" + counters.get(Counter.OUTPUT)
                            + ", R=" + counters.get(Counter.READ) + ", W=" + counters.get(Counter.WRITTEN) + ", U="
                            + counters.get(Counter.UPDATED)
                            + ", E=" + (counters.get(Counter.ERRORS) + counters.get(Counter.REJECTED)) + ")");
        }
        transformation.copyEnded(step, state);
    }

    final boolean hasEnded() {
        return ended.get();
    }
}
