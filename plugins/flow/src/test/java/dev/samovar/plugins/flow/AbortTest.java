package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class AbortTest {
    private final StepRunner runner = StepRunner.of(Abort.class)
            .input(Rows.of("n:Integer").add(1).add(2).add(3))
            .batchSize(2);

    @Test
    void passesRowsUpToTheThreshold() {
        assertThat(runner.settings("<row_threshold>3</row_threshold>")
                        .run()
                        .output()
                        .values())
                .hasSize(3);
    }

    @Test
    void failsWithItsMessageAndTheRow() {
        assertThatThrownBy(runner.settings("<row_threshold>2</row_threshold><message>Too many</message>")::run)
                .hasMessageContainingAll("Too many", "[3]");
    }

    @Test
    void stopsWithoutError() {
        var outcome = runner.settings("<abort_option>ABORT</abort_option>").run();
        assertThat(outcome.output().column("n")).containsExactly(1L);
        assertThat(outcome.log()).anyMatch(line -> line.contains("after having seen 1 rows"));
    }
}
