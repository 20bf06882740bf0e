package dev.samovar.kernel.server.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CronTimesTest {
    private static List<String> times(String cron, String from, int count) {
        CronTimes times = new CronTimes(cron, "Europe/Berlin");
        return Stream.iterate(Instant.parse(from), time -> times.after(time).orElseThrow())
                .skip(1)
                .limit(count)
                .map(Instant::toString)
                .toList();
    }

    @Test
    void aTimeOfDayComesOnceWhenTheClocksChange() {
        assertThat(times("30 2 * * *", "2026-03-28T12:00:00Z", 2))
                .containsExactly("2026-03-29T01:30:00Z", "2026-03-30T00:30:00Z");
        assertThat(times("30 2 * * *", "2026-03-29T01:10:00Z", 1)).containsExactly("2026-03-29T01:30:00Z");
        assertThat(times("30 2 * * *", "2026-10-24T12:00:00Z", 2))
                .containsExactly("2026-10-25T00:30:00Z", "2026-10-26T01:30:00Z");
    }

    @Test
    void anHourlyOneKeepsItsPace() {
        assertThat(times("30 * * * *", "2026-10-25T00:00:00Z", 3))
                .containsExactly("2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z", "2026-10-25T02:30:00Z");
        assertThat(times("30 * * * *", "2026-03-29T00:00:00Z", 2))
                .containsExactly("2026-03-29T00:30:00Z", "2026-03-29T01:30:00Z");
    }

    @Test
    void takesSecondsAndNames() {
        assertThat(times("*/20 * * * * *", "2026-01-01T00:00:20.500Z", 2))
                .containsExactly("2026-01-01T00:00:40Z", "2026-01-01T00:01:00Z");
        assertThat(times(" 0  6 * * MON-FRI", "2026-01-02T12:00:00Z", 1)).containsExactly("2026-01-05T05:00:00Z");
    }

    @Test
    void namesWhatIsWrong() {
        assertThatThrownBy(() -> new CronTimes("61 * * * *", "UTC")).hasMessageContaining("61");
        assertThatThrownBy(() -> new CronTimes("* * *", "UTC")).hasMessageContaining("minute, hour");
        assertThatThrownBy(() -> new CronTimes("* * * * *", "Berlin")).hasMessageContaining("no time zone 'Berlin'");
    }
}
