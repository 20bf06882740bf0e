package dev.samovar.plugins.flow;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SampleRowsTest {
    private final StepRunner runner = StepRunner.of(SampleRows.class)
            .input(Rows.of("s:String").add("a").add("b").add("c").add("d"))
            .batchSize(3);

    @Test
    void picksNumbersAndRanges() {
        assertThat(runner.settings("<linesrange>3..9, 1</linesrange><linenumfield>n</linenumfield>")
                        .run()
                        .output()
                        .values())
                .containsExactly(row("a", 1), row("c", 3), row("d", 4));
    }

    @Test
    void refusesAMalformedRange() {
        assertThatThrownBy(runner.settings("<linesrange>1-3</linesrange>")::run).hasMessageContaining("'1-3'");
    }
}
