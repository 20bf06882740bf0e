package dev.samovar.plugins.flow;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class DetectEmptyStreamTest {

    @Test
    void givesARowOnlyWithoutInput() {
        assertThat(StepRunner.of(DetectEmptyStream.class)
                        .input(Rows.of("a:Integer", "b:String"))
                        .run()
                        .output()
                        .values())
                .containsExactly(row(null, null));
        assertThat(StepRunner.of(DetectEmptyStream.class)
                        .input(Rows.of("a:Integer").add(1))
                        .run()
                        .output()
                        .values())
                .isEmpty();
    }
}
