package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.run.StepStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One running copy of a step: the services that it is lent. {@link StepDriver} takes it through its life. */
final class StepCopy extends StepPlace implements StepContext, StepStatus {
    private final TransformationRun transformation;
    private final Counters counters = new Counters();
    private final StepDefinition definition;
    private final Set<Trait> traits;
    private final List<HopQueue> mainQueues = new ArrayList<>();
    private final Map<StepNode, List<HopQueue>> queuesByStep = new HashMap<>();
    private final Map<StepNode, QueueInput> inputsByStep = new ConcurrentHashMap<>();

    // Set by the wiring, before any other thread sees this copy.
    private Exchange.@Nullable Party party;
    private @Nullable QueueInput mainInput;
    private @Nullable StepOutputs outputs;

    private volatile State state = State.WAITING;
    private volatile long startNanos;
    private volatile long endNanos;
    private volatile double fractionDone = -1;
    private volatile @Nullable Batch lastRead;

    StepCopy(TransformationRun transformation, StepNode node, int copy, int copies, Resources stepResources) {
        super(transformation.fileRun(), transformation.graph(), node, copy, copies, stepResources);
        this.transformation = transformation;
        this.definition = transformation.standInFor(node).orElseGet(this::configure);
        this.traits = definition.traits();
    }

    StepDefinition definition() {
        return definition;
    }

    boolean keepsOrder() {
        return traits.contains(Trait.KEEPS_ORDER);
    }

    boolean takesAnyLayout() {
        return traits.contains(Trait.TAKES_ANY_LAYOUT)
                && graph().outputs(node()).isEmpty();
    }

    boolean readsApart(StepNode source) {
        return definition instanceof TaskStep task
                && task.infoSteps().stream().anyMatch(name -> graph().find(name).equals(Optional.of(source)));
    }

    void joinTask(Exchange.Party task) {
        party = task;
    }

    Exchange.Party party() {
        return requireNonNull(party);
    }

    /** {@code source} is null for rows that the caller feeds in. */
    void addInput(@Nullable StepNode source, HopQueue queue) {
        if (source != null) {
            queuesByStep.computeIfAbsent(source, unused -> new ArrayList<>()).add(queue);
        }
        if (source == null || !readsApart(source)) {
            mainQueues.add(queue);
        }
    }

    void connect(StepOutputs stepOutputs) {
        outputs = stepOutputs;
        mainInput = new QueueInput(transformation.exchange(), this, mainQueues);
    }

    void discardInput() {
        mainQueues.forEach(HopQueue::discard);
        queuesByStep.values().forEach(queues -> queues.forEach(HopQueue::discard));
        lastRead = null;
    }

    /** What is known of the inputs now, without waiting. */
    Layouts layouts() {
        return new Layouts() {
            @Override
            public Optional<Schema> main() {
                return input().knownSchema();
            }

            @Override
            public Optional<Schema> of(String step) {
                return graph().find(step)
                        .filter(queuesByStep::containsKey)
                        .flatMap(source -> input(step).knownSchema());
            }
        };
    }

    void noteRead(Batch batch) {
        counters.add(Counter.READ, batch.size());
        lastRead = batch;
    }

    /** The number, from 1, of a row of the batch that was read last. */
    @SuppressWarnings("ReferenceEquality") // It must be that very batch.
    OptionalLong rowNumber(Batch batch, int row) {
        return batch == lastRead
                ? OptionalLong.of(counters.get(Counter.READ) - batch.size() + row + 1)
                : OptionalLong.empty();
    }

    long rowsSeen() {
        return Math.max(
                Math.max(counters.get(Counter.READ), counters.get(Counter.INPUT)),
                counters.get(Counter.WRITTEN) + counters.get(Counter.REJECTED) + 1);
    }

    void enter(State next) {
        if (next == State.RUNNING || startNanos == 0) {
            startNanos = System.nanoTime();
        }
        endNanos = System.nanoTime();
        state = next;
    }

    boolean hasEnded() {
        return state != State.WAITING && state != State.RUNNING;
    }

    /** For a hop, which the producer may still write to after this step has ended. */
    MemoryBudget.Reservation runWideMemory() {
        return transformation
                .resources()
                .own(fileRun().session().process().memory().newReservation());
    }

    SpillFile runWideSpillFile() {
        return transformation.resources().own(spillFile());
    }

    private SpillFile spillFile() {
        return new SpillFile(Path.of(variables().get("java.io.tmpdir", System.getProperty("java.io.tmpdir"))));
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public Duration elapsed() {
        return Duration.ofNanos((state == State.RUNNING ? System.nanoTime() : endNanos) - startNanos);
    }

    @Override
    public java.util.OptionalDouble fractionDone() {
        return fractionDone < 0 ? java.util.OptionalDouble.empty() : java.util.OptionalDouble.of(fractionDone);
    }

    @Override
    public QueueInput input() {
        return requireNonNull(mainInput);
    }

    @Override
    public QueueInput input(String step) {
        StepNode source = graph().find(step)
                .filter(queuesByStep::containsKey)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.INVALID_SETTING, "No enabled hop comes from the step '" + step + "'"));
        return inputsByStep.computeIfAbsent(
                source,
                unused -> new QueueInput(transformation.exchange(), this, requireNonNull(queuesByStep.get(source))));
    }

    @Override
    public StepOutputs outputs() {
        return requireNonNull(outputs);
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public List<Counters> countersOf(String step) {
        return transformation.copiesOf(step).stream().map(StepCopy::counters).toList();
    }

    @Override
    public void awaitStep(String step, int copy) {
        List<StepCopy> all = transformation.copiesOf(step);
        if (copy >= all.size() || all.contains(this)) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    all.contains(this)
                            ? "A step cannot wait for itself"
                            : "The step '" + step + "' has no copy " + copy);
        }
        (copy < 0 ? all : List.of(all.get(copy))).forEach(other -> transformation.await(this, other));
    }

    @Override
    public void progress(long done, long total) {
        fractionDone = total <= 0 ? -1 : Math.min(1, (double) done / total);
    }

    @Override
    public void addResultRows(List<Batch> rows) {
        transformation.result().addRows(rows);
    }

    @Override
    public void addResultFile(ResultFile file) {
        transformation.result().addFile(file);
    }

    @Override
    public Duration elapsedOf(String step, int copy) {
        return transformation.copiesOf(step).get(copy).elapsed();
    }

    @Override
    public void stopAll() {
        transformation.stopAll();
    }

    @Override
    public void stopSources() {
        transformation.stopSources(this);
    }

    @Override
    public MemoryBudget.Reservation reserveMemory() {
        return own(fileRun().session().process().memory().newReservation());
    }

    @Override
    public SpillFile newSpillFile() {
        return own(spillFile());
    }

    @Override
    public Executor workers() {
        return fileRun().session().workers();
    }
}
