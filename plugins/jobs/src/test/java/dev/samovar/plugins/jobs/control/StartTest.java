package dev.samovar.plugins.jobs.control;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.setting.Settings;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.XmlReader;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class StartTest {
    private static String next(String settings, String now) {
        Start start = Settings.bind(Start.class, XmlReader.parse(tags("entry", settings)), new Variables());
        return start.nextRun(LocalDateTime.parse(now).atZone(ZoneId.of("Europe/Berlin")))
                .toLocalDateTime()
                .toString();
    }

    @Test
    void anIntervalCountsFromNow() {
        assertThat(next(tags("schedulerType", 1, "intervalMinutes", 2, "intervalSeconds", 5), "2024-03-01T10:00"))
                .isEqualTo("2024-03-01T10:02:05");
    }

    @Test
    void aTimeThatHasPassedMeansTomorrow() {
        String daily = tags("schedulerType", 2, "hour", 12, "minutes", 30);
        assertThat(next(daily, "2024-03-30T12:29")).isEqualTo("2024-03-30T12:30");
        assertThat(next(daily, "2024-03-30T12:30")).isEqualTo("2024-03-31T12:30");
    }

    @Test
    void weekDaysCountFromSunday() {
        assertThat(next(tags("schedulerType", 3, "weekDay", 0, "hour", 6), "2024-03-01T10:00"))
                .isEqualTo("2024-03-03T06:00");
    }

    @Test
    void aShortMonthRunsOnItsLastDay() {
        assertThat(next(tags("schedulerType", 4, "DayOfMonth", 31), "2024-02-01T10:00"))
                .isEqualTo("2024-02-29T00:00");
    }
}
