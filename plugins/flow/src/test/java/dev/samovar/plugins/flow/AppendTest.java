package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class AppendTest {
    private final StepRunner runner = StepRunner.of(Append.class)
            .settings("<head_name>H</head_name><tail_name>T</tail_name>")
            .input("T", Rows.of("n:Integer").add(2));

    @Test
    void putsTheHeadFirst() {
        assertThat(runner.input("H", Rows.of("n:Integer").add(1)).run().output().column("n"))
                .containsExactly(1L, 2L);
    }

    @Test
    void refusesAnotherLayout() {
        assertThatThrownBy(runner.input("H", Rows.of("m:Integer").add(1))::run)
                .hasMessageContainingAll("'T'", "n Integer", "m Integer");
    }
}
