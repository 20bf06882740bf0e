package dev.samovar.kernel.golden;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.check.Checker;
import dev.samovar.kernel.check.StepLayout;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Runner;
import dev.samovar.kernel.trial.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** One run of a test's transformation, and the rows that it gave. */
final class TestRun {
    private final Path folder;
    private final TestPlan plan;
    private final boolean isNew;
    private final Map<TestPlan.Expectation, Recorder> recorders = new LinkedHashMap<>();
    private final Set<String> off = new LinkedHashSet<>();
    private volatile Optional<SamovarException> refusal = Optional.empty();

    /** The plan of a new test names only the steps to compare, if any; the run fills in the rest. */
    TestRun(Path folder, TestPlan plan, boolean isNew) {
        this.folder = folder;
        this.plan = plan;
        this.isNew = isNew;
    }

    /** The rows of each compared step. */
    Map<TestPlan.Expectation, Sheet> run(Launch launch, Runner runner) {
        Path path = folder.resolve(plan.transformation()).normalize();
        List<String> errors = new CopyOnWriteArrayList<>();
        plan.parameters().forEach(parameter -> launch.parameters(Map.of(parameter.name(), parameter.value())));
        launch.level(LogLevel.ERROR).logTo((level, line) -> errors.add(line));
        if (!Trial.launch(runner, launch, new KettleFile(path, XmlReader.read(path)), this::runTrial)
                .succeeded()) {
            throw refusal.orElseGet(() -> new SamovarException(
                    ErrorCode.CALL_FAILED, errors.isEmpty() ? "The run was stopped" : String.join("\n", errors)));
        }
        Map<TestPlan.Expectation, Sheet> sheets = new LinkedHashMap<>();
        recorders.forEach((expected, recorder) -> sheets.put(expected, recorder.sheet(expected.ordered())));
        return sheets;
    }

    List<String> switchedOff() {
        return List.copyOf(off);
    }

    private Outcome runTrial(FileRun run) {
        Trial trial;
        try {
            trial = arrange(run);
        } catch (SamovarException e) {
            refusal = Optional.of(e);
            return Outcome.failedWhile(Outcome.Stage.LOADING);
        }
        return trial.run();
    }

    private Trial arrange(FileRun run) {
        Trial trial = new Trial(run);
        replaceInputs(trial, run);
        List<StepNode> allowed = plan.allowed().stream().map(trial::step).toList();
        List<StepNode> ends = trial.graph().steps().stream()
                .filter(step -> trial.graph().outputs(step).stream().allMatch(TransformationGraph.Hop::isError))
                .toList();
        List<StepNode> silenced =
                new ArrayList<>(plan.off().stream().map(trial::step).toList());
        if (isNew) {
            ends.stream()
                    .filter(step -> trial.mayWrite(step) && !allowed.contains(step))
                    .forEach(silenced::add);
        }
        for (StepNode step : silenced) {
            trial.switchOff(step);
            off.add(step.name());
        }
        for (TestPlan.Expectation expected : isNew ? newExpectations(trial, ends) : plan.expectations()) {
            Recorder recorder = new Recorder(plan.ignored());
            recorders.put(expected, recorder);
            trial.observe(trial.step(expected.step()), recorder);
        }
        List<String> undecided = trial.writers().stream()
                .filter(step -> !allowed.contains(step))
                .map(StepNode::name)
                .toList();
        if (!undecided.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "Nothing was run, because the test needs steps that may write or execute something: '"
                            + String.join("', '", undecided) + "'. Name each "
                            + (isNew
                                    ? "with --run, --off or --input"
                                    : "in a <run> or <off> tag of " + TestPlan.FILE_NAME));
        }
        return trial;
    }

    private void replaceInputs(Trial trial, FileRun run) {
        Map<String, StepLayout> layouts = plan.inputs().isEmpty() ? Map.of() : Checker.layouts(run);
        for (TestPlan.Input input : plan.inputs()) {
            StepNode step = trial.step(input.step());
            Optional<Schema> layout =
                    Optional.ofNullable(layouts.get(step.name())).flatMap(StepLayout::output);
            trial.replace(
                    step,
                    InputRows.read(folder.resolve(input.file()).normalize(), layout, Conversions.of(run.variables())));
        }
    }

    private List<TestPlan.Expectation> newExpectations(Trial trial, List<StepNode> ends) {
        List<StepNode> steps = plan.expectations().isEmpty()
                ? ends.stream()
                        .filter(step -> !off.contains(step.name())
                                || !trial.graph().inputs(step).isEmpty())
                        .toList()
                : plan.expectations().stream()
                        .map(expected -> trial.step(expected.step()))
                        .distinct()
                        .toList();
        if (steps.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "The transformation has no step whose rows could be compared");
        }
        FileNames names = new FileNames("expected");
        return steps.stream()
                .map(step -> new TestPlan.Expectation(step.name(), names.next(step.name()), trial.hasFixedOrder(step)))
                .toList();
    }
}
