package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class BlockUntilStepsFinishTest {

    @Test
    void needsAStepToWaitFor() {
        assertThatThrownBy(StepRunner.of(BlockUntilStepsFinish.class)::run).hasMessageContaining("<steps>");
    }
}
