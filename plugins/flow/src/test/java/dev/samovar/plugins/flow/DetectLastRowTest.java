package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class DetectLastRowTest {

    @Test
    void marksOnlyTheLastRow() {
        assertThat(StepRunner.of(DetectLastRow.class)
                        .settings("<resultfieldname>last</resultfieldname>")
                        .input(Rows.of("n:Integer").add(1).add(2).add(3))
                        .batchSize(2)
                        .run()
                        .output()
                        .column("last"))
                .containsExactly(false, false, true);
    }
}
