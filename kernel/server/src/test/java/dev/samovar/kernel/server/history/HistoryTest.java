package dev.samovar.kernel.server.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.server.store.Database;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path folder;

    private static RunSummary run(int number, boolean ended) {
        Instant time = Instant.ofEpochSecond(number);
        RunSummary run = new RunSummary(
                "id" + number,
                "n",
                "f",
                FileKind.JOB,
                RunStatus.RUNNING,
                RunSummary.Origin.of(RunSummary.Trigger.API, "ann"),
                Map.of(),
                time,
                time,
                null,
                null);
        return ended ? run.endedAt(time, RunStatus.SUCCEEDED, null) : run;
    }

    private static void save(History history, RunSummary run, long from, long to) {
        history.save(new History.Update(
                        run,
                        Optional.empty(),
                        Map.of(),
                        LongStream.range(from, to)
                                .mapToObj(number -> new LogLine(number, LogLevel.BASIC, "line"))
                                .toList()))
                .join();
    }

    @Test
    void retentionRemovesTheOldAndTheSurplusButNothingUnderWay() {
        try (Database database = new Database(folder)) {
            History history = new History(database, 100);
            IntStream.rangeClosed(1, 6).forEach(number -> save(history, run(number, number != 1), 0, 1));

            history.retain(Instant.ofEpochSecond(3), 100);
            assertThat(history.list(RunFilter.ALL, 10))
                    .extracting(RunSummary::id)
                    .containsExactly("id6", "id5", "id4", "id3", "id1");
            history.retain(Instant.EPOCH, 2);
            assertThat(history.list(RunFilter.ALL, 10))
                    .extracting(RunSummary::id)
                    .containsExactly("id6", "id5", "id1");
            assertThat(history.log("id4", 0, 10)).isEmpty();
        }
    }

    @Test
    void aLongLogKeepsItsEnd() {
        try (Database database = new Database(folder)) {
            History history = new History(database, 20);
            LongStream.of(0, 10, 20, 30).forEach(from -> save(history, run(1, false), from, from + 10));

            assertThat(history.log("id1", 0, 1)).extracting(LogLine::number).containsExactly(20L);
            assertThat(history.log("id1", 28, 4)).extracting(LogLine::number).containsExactly(28L, 29L, 30L, 31L);
            assertThat(history.logLength("id1")).isEqualTo(40);
        }
    }

    @Test
    void aNewerSchemaIsLeftAlone() {
        try (Database database = new Database(folder)) {
            database.write(sql -> sql.update("INSERT INTO schema_versions VALUES (999)"));
        }

        assertThatThrownBy(() -> new Database(folder)).hasMessageContaining("written by a newer Samovar");
    }
}
