package dev.samovar.plugins.logtables;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LogTable;
import dev.samovar.api.run.LoggedRun;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.run.RunFollower;
import dev.samovar.api.xml.Element;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes all log tables of one run. */
final class LoggingRun implements RunFollower.Following {
    private final RunContext context;
    private final Execution run;
    private final RecentLines log = new RecentLines();
    private final StepRecords steps;
    private final EntryRecords entries;
    private final Optional<TableWriter> stepTable;
    private final Optional<TableWriter> entryTable;
    private final Optional<TableWriter> performanceTable;
    private final Optional<TableWriter> channelTable;
    private final Optional<ChannelRecords> channels;
    private final Optional<RunRecord> record;
    private final long batchId;
    /** Starts its thread only when something is scheduled. */
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    private boolean hasEnded;

    LoggingRun(RunContext context) {
        this.context = context;
        run = context.execution();
        steps = new StepRecords(run);
        entries = new EntryRecords(run, log);
        Element info = run.file().info();
        stepTable = TableWriter.of(LogTable.STEP, context);
        entryTable = TableWriter.of(LogTable.ENTRY, context);
        performanceTable = info.flag("capture_step_performance", false)
                ? TableWriter.of(LogTable.PERFORMANCE, context)
                : Optional.empty();
        channelTable = TableWriter.of(ChannelRecords.kindFor(run), context);
        channels = channelTable.map(table -> new ChannelRecords(run, table.location()));
        record = TableWriter.of(run.file().isJob() ? LogTable.JOB : LogTable.TRANSFORMATION, context)
                .map(table -> new RunRecord(table, context, log));
        batchId = record.map(RunRecord::logged)
                .orElseGet(() -> LoggedRun.withoutTable(run))
                .batchId();
        record.ifPresent(own -> every(
                own.settings().intervalSeconds() * 1000, () -> own.write("running", steps.progress(own.settings()))));
        performanceTable.ifPresent(table -> {
            String delay = info.text("step_performance_capturing_delay").strip();
            every(delay.matches("\\d{1,9}") ? Long.parseLong(delay) : 1000, () -> steps.takeSnapshot(batchId));
            // Without an interval they are still written now and then, so that a long run does not fill the memory.
            every(
                    table.settings().intervalSeconds() > 0 ? table.settings().intervalSeconds() * 1000 : 600_000,
                    () -> table.append(steps.newSnapshots()));
        });
    }

    private void every(long millis, Runnable work) {
        if (millis > 0) {
            var unused = timer.scheduleWithFixedDelay(() -> whileRunning(work), millis, millis, TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void whileRunning(Runnable work) {
        if (!hasEnded) {
            attempt(work).ifPresent(failure -> context.log().error(failure.getMessage()));
        }
    }

    private static Optional<SamovarException> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (SamovarException e) {
            return Optional.of(e);
        }
    }

    @Override
    public Optional<LoggedRun> logged() {
        return record.map(RunRecord::logged);
    }

    @Override
    public void logLine(String line) {
        log.add(line);
    }

    @Override
    public void stepCreated(String step, int copy, Counters counters) {
        steps.add(step, copy, counters);
    }

    @Override
    public void entryStarted(String entry) {
        entries.started(entry);
    }

    @Override
    public void entryEnded(String entry, Result result) {
        entries.ended(entry, result, batchId);
    }

    @Override
    public void called(Execution callee) {
        channels.ifPresent(records -> records.called(callee));
    }

    /** The run's work is done by now, so as in Kettle a table that cannot be written fails it only on request. */
    @Override
    public synchronized void ended(Result result) {
        hasEnded = true;
        timer.shutdown();
        String status = result.stopped() || (!run.file().isJob() && !result.success()) ? "stop" : "end";
        List<SamovarException> failures = Stream.<Runnable>of(
                        () -> record.ifPresent(own -> own.write(status, result)),
                        () -> stepTable.ifPresent(table -> table.append(steps.totals(batchId, log.since(0)))),
                        () -> entryTable.ifPresent(table -> table.append(entries.all(batchId))),
                        () -> performanceTable.ifPresent(table -> {
                            steps.takeSnapshot(batchId);
                            table.append(steps.newSnapshots());
                        }),
                        () -> channelTable.ifPresent(table ->
                                table.append(channels.orElseThrow().all(batchId, steps.copies(), entries.names()))))
                .flatMap(work -> attempt(work).stream())
                .toList();
        for (SamovarException failure : failures) {
            if (context.variables().isOn("KETTLE_FAIL_ON_LOGGING_ERROR")) {
                throw failure;
            }
            context.log().error(failure.getMessage());
        }
    }
}
