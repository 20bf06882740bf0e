package dev.samovar.kernel.cli;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.run.StepStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Shows the steps of each long transformation live on a terminal, and leaves a summary when it ends. */
final class Progress implements RunListener, AutoCloseable {
    private static final Duration LONG_RUN = Duration.ofSeconds(1);
    private static final Duration REFRESH = Duration.ofMillis(200);
    private static final int MAX_LIVE_STEPS = 18;

    private final Console console;
    private final Map<Execution, List<StepStatus>> running = new LinkedHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    Progress(Console console) {
        this.console = console;
        Future<?> unused = timer.scheduleWithFixedDelay(
                this::redraw, LONG_RUN.toMillis(), REFRESH.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void started(Execution execution, List<StepStatus> steps) {
        if (!steps.isEmpty()) {
            running.put(execution, steps);
        }
    }

    @Override
    public synchronized void ended(Execution execution, Result result) {
        List<StepStatus> steps = running.remove(execution);
        if (steps != null && isLong(execution)) {
            redraw();
            summary(execution.file().name(), steps).forEach(console::print);
        }
    }

    private synchronized void redraw() {
        List<StepStatus> steps = new ArrayList<>();
        running.forEach((execution, itsSteps) -> steps.addAll(isLong(execution) ? itsSteps : List.of()));
        if (steps.size() > MAX_LIVE_STEPS) {
            steps.removeIf(step -> step.state() != StepStatus.State.RUNNING);
        }
        console.show(steps.isEmpty() ? List.of() : live(steps.subList(0, Math.min(steps.size(), MAX_LIVE_STEPS))));
    }

    private static boolean isLong(Execution execution) {
        return execution.startTime().plus(LONG_RUN).isBefore(Instant.now());
    }

    static List<String> live(List<StepStatus> steps) {
        Table table = new Table("LRRL", "Step", "Rows", "Rows/s", "");
        for (StepStatus step : steps) {
            boolean measurable = step.state() == StepStatus.State.RUNNING
                    && step.fractionDone().isPresent();
            table.add(
                    label(step),
                    number(rows(step)),
                    rate(step),
                    measurable ? (int) (100 * step.fractionDone().orElseThrow()) + "%" : state(step));
        }
        return table.lines();
    }

    static List<String> summary(String title, List<StepStatus> steps) {
        Table table = new Table(
                "LRRRRRRRL", title, "Input", "Read", "Written", "Output", "Rejected", "Seconds", "Rows/s", "");
        for (StepStatus step : steps) {
            Counters counters = step.counters();
            table.add(
                    label(step),
                    number(counters.get(Counter.INPUT)),
                    number(counters.get(Counter.READ)),
                    number(counters.get(Counter.WRITTEN)),
                    number(counters.get(Counter.OUTPUT)),
                    number(counters.get(Counter.REJECTED)),
                    String.format(Locale.ROOT, "%.1f", step.elapsed().toMillis() / 1000.0),
                    rate(step),
                    state(step));
        }
        return table.lines();
    }

    private static String label(StepStatus step) {
        return step.copy() == 0 ? step.name() : step.name() + "." + step.copy();
    }

    private static String state(StepStatus step) {
        return step.state().name().toLowerCase(Locale.ROOT);
    }

    private static long rows(StepStatus step) {
        return Stream.of(Counter.INPUT, Counter.READ, Counter.WRITTEN, Counter.OUTPUT)
                .mapToLong(step.counters()::get)
                .max()
                .orElse(0);
    }

    private static String rate(StepStatus step) {
        return number(rows(step) * 1000 / Math.max(1, step.elapsed().toMillis()));
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        running.clear();
        console.show(List.of());
    }
}
