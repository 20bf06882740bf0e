package dev.samovar.api.testkit;

import dev.samovar.api.data.Batch;
import dev.samovar.api.step.StepDefinition;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Runs one step without an engine, on the calling thread. What the step throws reaches the test.
 *
 * <pre>{@code
 * var outcome = StepRunner.of(UpperCase.class)
 *         .settings("<field>name</field>")
 *         .input(Rows.of("name:String").add("ada"))
 *         .run();
 * assertThat(outcome.output().column("name")).containsExactly("ADA");
 * }</pre>
 */
public final class StepRunner extends Fixture<StepRunner> {
    private final Class<? extends StepDefinition> type;
    final Map<String, Rows> inputs = new LinkedHashMap<>();
    int batchSize = Batch.TARGET_ROWS;
    long memoryLimit = 1L << 30;
    boolean handlesErrors;

    private StepRunner(Class<? extends StepDefinition> type) {
        this.type = type;
    }

    public static StepRunner of(Class<? extends StepDefinition> type) {
        return new StepRunner(type);
    }

    @Override
    StepRunner self() {
        return this;
    }

    /** The rows of a hop from a step called "Input". */
    public StepRunner input(Rows rows) {
        return input("Input", rows);
    }

    /** The rows of a hop from the named step, which may be one of the step's info steps. */
    public StepRunner input(String step, Rows rows) {
        inputs.put(step, rows);
        return this;
    }

    /** How many rows each input batch has. Results must not depend on it. */
    public StepRunner batchSize(int rows) {
        batchSize = rows;
        return this;
    }

    /** A small limit forces the step to spill. */
    public StepRunner memoryLimit(long bytes) {
        memoryLimit = bytes;
        return this;
    }

    public StepRunner withErrorHop() {
        handlesErrors = true;
        return this;
    }

    public StepOutcome run() {
        TestStepContext context = new TestStepContext(this, type);
        return context.complete(context::runStep);
    }
}
