package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class WriteToLogTest {

    @Test
    void logsUpToTheLimitAndPassesAll() {
        var outcome = StepRunner.of(WriteToLog.class)
                .settings("""
                <displayHeader>Y</displayHeader><limitRows>Y</limitRows>
                <limitRowsNumber>2</limitRowsNumber><logmessage>Hello</logmessage>
                """)
                .input(Rows.of("n:Integer:00").add(1).add(2).add(3))
                .batchSize(1)
                .run();
        assertThat(String.join("", outcome.log()))
                .contains("Hello", "Linenr 2", "n = 02")
                .doesNotContain("n = 03");
        assertThat(outcome.output().values()).hasSize(3);
    }
}
