package dev.samovar.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class MaskTextTest {
    @Test
    void keepsTheLastCharacters() {
        var outcome = StepRunner.of(MaskText.class)
                .settings("<field>card</field><visible>2</visible>")
                .input(Rows.of("card:String").add("123456").add("7"))
                .run();

        assertThat(outcome.output().column("card")).containsExactly("****56", "7");
    }
}
