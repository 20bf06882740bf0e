package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.plugins.jobs.call.DeclaredField;
import dev.samovar.plugins.jobs.call.PassedValues;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs a file for each group of rows, and sends what each run returns to the steps that want it. */
abstract sealed class ExecutorStep implements TaskStep permits TransformationExecutor, JobExecutor {
    final ExecutorSettings settings;

    ExecutorStep(ExecutorSettings settings) {
        this.settings = settings;
    }

    abstract FileReference reference();

    abstract void passParameters(List<Batch> group, PassedValues values, Environment environment);

    /** The rows to send on, of a run that was handed {@code given}. */
    abstract List<Batch> resultRows(Result given, Result returned);

    abstract Schema filesLayout();

    @Override
    public final List<FileReference> calledFiles() {
        return List.of(reference());
    }

    @Override
    public final void review(Review review) {
        settings.parameters().review(review);
        review.outputMayDiffer();
        if (!settings.grouping().field().isEmpty()) {
            review.differs(
                    "Kettle adds the rows after a null key to that key's group. Here a null key is a group of its own");
        }
    }

    /** Known only if all hops get the same kind of rows. */
    @Override
    public final Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        List<Optional<Schema>> layouts = environment.outputSteps().stream()
                .map(step -> layoutFor(step, inputs.main()))
                .distinct()
                .toList();
        return layouts.size() == 1 ? layouts.get(0) : Optional.empty();
    }

    private Optional<Schema> layoutFor(String step, Optional<Schema> input) {
        if (step.equalsIgnoreCase(settings.report().target())) {
            return Optional.of(settings.report().layout());
        }
        if (step.equalsIgnoreCase(settings.filesTarget())) {
            return Optional.of(filesLayout());
        }
        return step.equalsIgnoreCase(settings.rowsTarget()) ? DeclaredField.layout(settings.rowFields()) : input;
    }

    @Override
    public final Task open(StepContext context) {
        return new Runs(context, context.load(reference()));
    }

    private final class Runs implements Task {
        private final StepContext context;
        private final KettleFile file;
        private final Optional<Output> reports;
        private final Optional<Output> rows;
        private final Optional<Output> files;
        private final List<RunReport.Item> reportItems = settings.report().items();
        private final Schema reportLayout = settings.report().layout();
        private final Schema filesLayout = filesLayout();
        private boolean sentRows;

        Runs(StepContext context, KettleFile file) {
            this.context = context;
            this.file = file;
            reports = target(settings.report().target());
            rows = target(settings.rowsTarget());
            files = target(settings.filesTarget());
        }

        /** Spoon keeps the name of a target whose hop is gone. */
        private Optional<Output> target(String name) {
            return context.outputSteps().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .map(context.outputs()::target);
        }

        @Override
        public void run(StepContext running) {
            Optional<Output> copies = target(settings.inputTarget());
            reports.ifPresent(output -> output.declare(reportLayout));
            files.ifPresent(output -> output.declare(filesLayout));
            settings.grouping()
                    .forEachGroup(context, batch -> copies.ifPresent(output -> output.emit(batch)), this::runGroup);
            if (!sentRows) {
                rows.ifPresent(
                        output -> DeclaredField.layout(settings.rowFields()).ifPresent(output::declare));
            }
        }

        private void runGroup(List<Batch> group) {
            PassedValues values = new PassedValues(context);
            passParameters(group, values, context);
            Result given = Result.EMPTY.withRows(group);
            Call call = values.to(file, settings.parameters().passesAll())
                    .arguments(context.execution().arguments())
                    .previousResult(given);
            StringBuilder log = new StringBuilder();
            if (reports.isPresent() && !settings.report().logText().isEmpty()) {
                call.copyLogTo(line -> log.append(line).append('\n'));
            }
            long start = System.nanoTime();
            Result result = context.run(call);
            RunReport.Run run = new RunReport.Run(
                    call.id(), result, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), log.toString());
            if (rows.isPresent()) {
                for (Batch batch : resultRows(given, result)) {
                    rows.get().emit(batch);
                    sentRows = true;
                }
            }
            reports.ifPresent(output -> output.emitRow(
                    reportLayout,
                    reportItems.stream().map(item -> item.value().apply(run)).toArray()));
            files.ifPresent(output ->
                    result.files().forEach(made -> output.emitRow(filesLayout, FileAccess.url(made.path()))));
        }
    }
}
