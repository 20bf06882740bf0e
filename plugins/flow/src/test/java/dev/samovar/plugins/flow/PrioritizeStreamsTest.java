package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class PrioritizeStreamsTest {

    @Test
    void followsTheList() {
        var rows = StepRunner.of(PrioritizeStreams.class)
                .settings("<steps><step><name>B</name></step><step><name>A</name></step></steps>")
                .input("A", Rows.of("n:Integer").add(1))
                .input("B", Rows.of("n:Integer").add(2))
                .run()
                .output();
        assertThat(rows.column("n")).containsExactly(2L, 1L);
    }
}
