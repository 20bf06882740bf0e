package dev.samovar.plugins.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class JavaFilterTest {
    private static StepRunner filter(String settings) {
        return StepRunner.of(JavaFilter.class)
                .settings(settings)
                .variable("LIMIT", "1")
                .input(Rows.of("n:Integer").add(1).add(2).add(3));
    }

    @Test
    void keepsTheRowsThatPass() {
        assertThat(filter("<condition>n > ${LIMIT}</condition>").run().output().column("n"))
                .containsExactly(2L, 3L);
    }

    @Test
    void routesToTwoSteps() {
        var outcome = filter(
                        "<condition>n % 2 == 1</condition><send_true_to>Odd</send_true_to><send_false_to>Even</send_false_to>")
                .run();

        assertThat(outcome.target("Odd").column("n")).containsExactly(1L, 3L);
        assertThat(outcome.target("Even").column("n")).containsExactly(2L);
    }

    @Test
    void refusesAConditionThatIsNoTest() {
        assertThatThrownBy(filter("<condition>n</condition>")::run)
                .hasMessageContaining("must be true or false, and is 1");
    }
}
