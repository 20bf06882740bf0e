package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class BlockingStepTest {
    private final Rows input = Rows.of("n:Integer").add(1).add(2).add(3);

    @Test
    void passesTheLastRow() {
        assertThat(StepRunner.of(BlockingStep.class)
                        .input(input)
                        .batchSize(2)
                        .run()
                        .output()
                        .column("n"))
                .containsExactly(3L);
    }

    @Test
    void keepsTheOrderWhenItSpills() {
        assertThat(StepRunner.of(BlockingStep.class)
                        .settings("<pass_all_rows>Y</pass_all_rows>")
                        .input(input)
                        .batchSize(1)
                        .memoryLimit(150)
                        .run()
                        .output()
                        .column("n"))
                .containsExactly(1L, 2L, 3L);
    }
}
