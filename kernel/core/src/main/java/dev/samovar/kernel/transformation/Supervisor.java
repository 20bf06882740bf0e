package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.run.Counter;
import dev.samovar.kernel.run.Patience;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Starts the tasks of one run and watches over them: it flushes slow steps, reports stalls, and ends what will not stop. */
final class Supervisor {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration STALL = Duration.ofMinutes(1);

    private final TransformationRun transformation;
    private final List<StepDriver> drivers;
    private final ExecutorService threads;
    private final Map<Exchange.Party, Future<?>> running = new ConcurrentHashMap<>();
    private final Set<StepDriver> flushing = ConcurrentHashMap.newKeySet();
    private long lastCount = -1;
    private long lastProgress = System.nanoTime();
    private long stopSeen;

    Supervisor(TransformationRun transformation, List<StepDriver> drivers) {
        this.transformation = transformation;
        this.drivers = drivers;
        this.threads = transformation.fileRun().session().threads();
    }

    /** Returns when all tasks have ended or have been abandoned. */
    void run(Map<Exchange.Party, Runnable> tasks) {
        CountDownLatch left = new CountDownLatch(tasks.size());
        tasks.forEach((party, task) -> running.put(party, threads.submit(() -> {
            Thread.currentThread().setName(party.name());
            try {
                task.run();
            } finally {
                left.countDown();
            }
        })));
        while (!await(left)) {
            if (!transformation.isStopping()) {
                flushSlowSteps();
                watchProgress();
            } else if (givesUp()) {
                return;
            }
        }
    }

    private boolean await(CountDownLatch left) {
        try {
            return left.await(TICK.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            transformation.fileRun().stopSignal().stop();
            return false;
        }
    }

    private void flushSlowSteps() {
        for (StepDriver driver : drivers) {
            if (driver instanceof TaskDriver
                    && !driver.hasEnded()
                    && driver.step.outputs().wantsFlush()
                    && flushing.add(driver)) {
                // On another thread, because the hop may be full.
                threads.execute(() -> {
                    driver.attempt(driver.step.outputs()::flush);
                    flushing.remove(driver);
                });
            }
        }
    }

    private void watchProgress() {
        long count = 0;
        for (StepDriver driver : drivers) {
            for (Counter counter : Counter.values()) {
                count += driver.step.counters().get(counter);
            }
        }
        long now = System.nanoTime();
        if (count != lastCount) {
            lastCount = count;
            lastProgress = now;
        } else if (now - lastProgress > STALL.toNanos()) {
            lastProgress = now;
            transformation
                    .fileRun()
                    .log()
                    .basic("No row has moved for a minute.\n"
                            + String.join("\n", transformation.exchange().describeWaits()));
        }
    }

    private boolean givesUp() {
        List<StepDriver> late = drivers.stream()
                .filter(driver -> !driver.hasEnded() && driver.step.isStopped())
                .toList();
        long now = System.nanoTime();
        stopSeen = stopSeen == 0 || late.isEmpty() ? now : stopSeen;
        if (now - stopSeen > Patience.BEFORE_INTERRUPTING.toNanos()) {
            late.forEach(
                    driver -> requireNonNull(running.get(driver.step.party())).cancel(true));
        }
        if (now - stopSeen > Patience.BEFORE_ABANDONING.toNanos()
                && late.stream().anyMatch(driver -> !driver.hasEnded())) {
            for (StepDriver driver : late) {
                driver.step
                        .log()
                        .error("The step did not stop when asked, and was abandoned. Its output is rolled back.");
                driver.abandon();
            }
        }
        return drivers.stream().allMatch(StepDriver::hasEnded);
    }
}
