package dev.samovar.plugins.jobs.variable;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class GetSystemInfoTest {
    private static Object fact(String name) {
        return StepRunner.of(GetSystemInfo.class)
                .arguments("first")
                .settings(tags("fields", tags("field", tags("name", "f", "type", name))))
                .run()
                .output()
                .column("f")
                .get(0);
    }

    private static String period(String name) {
        return Periods.find(name)
                .orElseThrow()
                .apply(LocalDate.parse("2024-03-31"))
                .toString();
    }

    @Test
    void readsArguments() {
        assertThat(fact("command line argument 1")).isEqualTo("first");
        assertThat(fact("command line argument 10")).isNull();
    }

    @Test
    void measuresTheMachine() {
        assertThat((Long) fact("total physical memory size")).isPositive();
    }

    @Test
    void findsTheEdgesOfPeriods() {
        assertThat(period("last month end")).isEqualTo("2024-02-29T23:59:59.999");
        assertThat(period("prev quarter start")).isEqualTo("2023-10-01T00:00");
        assertThat(period("last week open end")).isEqualTo("2024-03-29T23:59:59.999");
        assertThat(period("next week start us")).isEqualTo("2024-04-07T00:00");
        assertThat(period("tomorrow start")).isEqualTo("2024-04-01T00:00");
    }

    @Test
    void refusesAnUnknownFact() {
        assertThatThrownBy(() -> fact("moon phase")).hasMessageContaining("moon phase");
    }
}
