package dev.samovar.api.testkit;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One copy of one step, with lists in place of hops. */
final class TestStepContext extends TestContext implements StepContext, Layouts {
    private final StepRunner runner;
    private final StepDefinition step;
    private final Map<String, Deque<Batch>> queues = new LinkedHashMap<>();
    private final Map<String, Rows> emitted = new HashMap<>();
    private final List<StepOutcome.Rejected> rejected = new ArrayList<>();
    private final Counters counters = new Counters();
    private final List<Batch> resultRows = new ArrayList<>();
    private final List<ResultFile> resultFiles = new ArrayList<>();
    private final MemoryBudget memory;

    TestStepContext(StepRunner runner, Class<? extends StepDefinition> type) {
        super(runner, type);
        this.runner = runner;
        this.step = Settings.bind(type, runner.settings, variables());
        this.memory = new MemoryBudget(runner.memoryLimit);
        runner.inputs.forEach((name, rows) -> queues.put(name, new ArrayDeque<>(rows.toBatches(runner.batchSize))));
    }

    StepOutcome runStep() {
        Optional<Schema> declared = Optional.empty();
        if (step instanceof TaskStep taskStep) {
            taskStep.prepare(this);
            try (Task task = taskStep.open(this)) {
                task.run(this);
            }
            declared = emitted.isEmpty() ? taskStep.outputSchema(this, this) : declared;
        } else if (main().isPresent()) {
            Binding binding = ((BatchStep) step).bind(main().get(), this);
            input().forEach(batch -> binding.function().apply(batch, outputs()));
            declared = Optional.of(binding.output());
        }
        Rows output = Objects.requireNonNullElse(emitted.remove(""), Rows.of(declared.orElse(Schema.EMPTY)));
        Result result = Result.EMPTY.withRows(resultRows).withFiles(resultFiles);
        return new StepOutcome(output, emitted, rejected, counters, result, variables(), logLines);
    }

    private List<String> mainSteps() {
        List<String> names = new ArrayList<>(inputSteps());
        names.removeAll(step instanceof TaskStep task ? task.infoSteps() : List.of());
        return names;
    }

    @Override
    public Optional<Schema> main() {
        return mainSteps().stream().findFirst().flatMap(this::of);
    }

    @Override
    public Optional<Schema> of(String name) {
        return Optional.ofNullable(runner.inputs.get(name)).map(Rows::schema);
    }

    @Override
    public Input input() {
        return new QueuedInput(mainSteps());
    }

    @Override
    public Input input(String name) {
        if (!queues.containsKey(name)) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "No enabled hop comes from the step '" + name + "'");
        }
        return new QueuedInput(List.of(name));
    }

    @Override
    public Outputs outputs() {
        return new RecordedOutput("");
    }

    @Override
    public int copy() {
        return 0;
    }

    @Override
    public int copies() {
        return 1;
    }

    @Override
    public String partitionId() {
        return "";
    }

    @Override
    public List<String> inputSteps() {
        return List.copyOf(queues.keySet());
    }

    @Override
    public List<String> outputSteps() {
        return step.targetSteps().stream().filter(name -> !name.isEmpty()).toList();
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public List<Counters> countersOf(String name) {
        return List.of(new Counters());
    }

    @Override
    public void awaitStep(String name, int copy) {
        // The other steps of a test have always finished.
    }

    @Override
    public void progress(long done, long total) {
        // A test has no display.
    }

    @Override
    public void addResultRows(List<Batch> rows) {
        resultRows.addAll(rows);
    }

    @Override
    public void addResultFile(ResultFile file) {
        resultFiles.add(file);
    }

    @Override
    public Duration elapsedOf(String step, int copy) {
        return Duration.ZERO;
    }

    @Override
    public void stopAll() {
        stopSources();
    }

    @Override
    public void stopSources() {
        queues.values().forEach(Deque::clear);
    }

    @Override
    public MemoryBudget.Reservation reserveMemory() {
        return own(memory.newReservation());
    }

    @Override
    public SpillFile newSpillFile() {
        return own(new SpillFile(Path.of(System.getProperty("java.io.tmpdir"))));
    }

    @Override
    public Executor workers() {
        return java.util.concurrent.ForkJoinPool.commonPool();
    }

    private final class QueuedInput implements Input {
        private final List<String> steps;

        QueuedInput(List<String> steps) {
            this.steps = steps;
        }

        @Override
        public Optional<Schema> schema() {
            return steps.stream().findFirst().flatMap(TestStepContext.this::of);
        }

        @Override
        public boolean hasMore() {
            return filledQueue().isPresent();
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = filledQueue().map(Deque::poll).orElse(null);
            counters.add(Counter.READ, batch == null ? 0 : batch.size());
            return batch;
        }

        private Optional<Deque<Batch>> filledQueue() {
            return steps.stream()
                    .map(name -> requireNonNull(queues.get(name)))
                    .filter(queue -> !queue.isEmpty())
                    .findFirst();
        }
    }

    private final class RecordedOutput implements Outputs {
        private final String target;

        RecordedOutput(String target) {
            this.target = target;
        }

        @Override
        public void emit(Batch batch) {
            synchronized (emitted) {
                emitted.computeIfAbsent(target, unused -> Rows.of(batch.schema()))
                        .addAll(batch);
            }
            counters.add(Counter.WRITTEN, batch.size());
        }

        @Override
        public void emitRow(Schema schema, @Nullable Object... values) {
            emit(Batch.ofRow(schema, values));
        }

        @Override
        public Output target(String name) {
            return new RecordedOutput(name);
        }

        @Override
        public boolean handlesErrors() {
            return runner.handlesErrors;
        }

        @Override
        public void reject(Batch input, int row, Rejection rejection) {
            if (!handlesErrors()) {
                throw new SamovarException(ErrorCode.INVALID_DATA, rejection.message());
            }
            rejected.add(new StepOutcome.Rejected(Arrays.asList(input.row(row).values()), rejection));
            counters.add(Counter.REJECTED, 1);
        }
    }
}
