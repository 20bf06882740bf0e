package dev.samovar.kernel.server.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.resume.Vault;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Secrets;
import dev.samovar.kernel.server.common.TestClock;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.store.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulerTest {
    @TempDir
    Path folder;

    private final TestClock clock = new TestClock();
    private final List<AtomicReference<RunSummary>> started = new ArrayList<>();
    private Database database;
    private Scheduler scheduler;

    @BeforeEach
    void open() {
        database = new Database(folder);
        restart();
    }

    @AfterEach
    void close() {
        database.close();
    }

    private void restart() {
        scheduler = new Scheduler(
                database,
                new Vault(folder),
                (schedule, origin) -> {
                    AtomicReference<RunSummary> run = new AtomicReference<>(new RunSummary(
                            "id",
                            "n",
                            "f",
                            FileKind.JOB,
                            RunStatus.RUNNING,
                            origin,
                            schedule.parameterValues(),
                            clock.instant(),
                            null,
                            null,
                            null));
                    started.add(run);
                    return run::get;
                },
                clock,
                new KettleLog((level, line) -> {}, LogLevel.NOTHING, ""));
    }

    private void hourly(String more) {
        scheduler.put(
                "s",
                Json.read("{\"file\": \"f\", \"cron\": \"0 * * * *\"" + more.replace('\'', '"') + "}", Schedule.class),
                "ann");
    }

    private int startedAfter(long minutes) {
        clock.advance(Duration.ofMinutes(minutes));
        scheduler.tick();
        return started.size();
    }

    private void endLatest(RunStatus status) {
        started.get(started.size() - 1).updateAndGet(run -> run.with(status));
        scheduler.tick();
    }

    @Test
    void skipsATimeWhileThePreviousRunIsUnderWay() {
        hourly("");

        assertThat(List.of(startedAfter(59), startedAfter(1), startedAfter(60))).containsExactly(0, 1, 1);
        assertThat(scheduler.status("s").notice()).contains("still under way");
        endLatest(RunStatus.SUCCEEDED);
        assertThat(List.of(startedAfter(1), startedAfter(59))).containsExactly(1, 2);
    }

    @Test
    void letsOneRunWaitOrAllOverlap() {
        hourly(", 'overlap': 'WAIT'");
        assertThat(List.of(startedAfter(60), startedAfter(60), startedAfter(60)))
                .containsExactly(1, 1, 1);
        endLatest(RunStatus.SUCCEEDED);
        endLatest(RunStatus.SUCCEEDED);
        assertThat(started).hasSize(2);

        hourly(", 'overlap': 'ALLOW'");
        assertThat(List.of(startedAfter(60), startedAfter(60))).containsExactly(3, 4);
    }

    @Test
    void makesUpForMissedTimesOnceOrNotAtAll() {
        hourly(", 'overlap': 'ALLOW'");
        restart();
        assertThat(List.of(startedAfter(310), startedAfter(1))).containsExactly(1, 1);

        hourly(", 'overlap': 'ALLOW', 'missed': 'SKIP'");
        restart();
        assertThat(List.of(startedAfter(300), startedAfter(49))).containsExactly(1, 2);
    }

    @Test
    void retriesAFailureEvenAcrossARestart() {
        hourly(", 'retries': 1, 'retryDelaySeconds': 120");
        startedAfter(60);
        endLatest(RunStatus.FAILED);
        restart();

        assertThat(List.of(startedAfter(1), startedAfter(1))).containsExactly(1, 2);
        assertThat(started.get(1).get().origin().attempt()).isEqualTo(2);
        endLatest(RunStatus.FAILED);
        assertThat(startedAfter(10)).isEqualTo(2);
    }

    @Test
    void aMaskedPasswordSurvivesAnEdit() {
        hourly(", 'parameters': {'DB_PASSWORD': 'hunter2'}");
        Schedule shown = scheduler.status("s").schedule();
        scheduler.put("s", shown, "ann");
        startedAfter(60);

        assertThat(shown.parameters()).containsEntry("DB_PASSWORD", Secrets.MASK);
        assertThat(started.get(0).get().parameters()).containsEntry("DB_PASSWORD", "hunter2");
    }
}
