package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SwitchCaseTest {
    private static final String CASES = """
                <fieldname>s</fieldname><default_target_step>Rest</default_target_step><cases><case>
                <value>1</value><target_step>A</target_step></case><case><value>1</value>
                <target_step>B</target_step></case></cases>
                """;
    private final Rows input =
            Rows.of("s:String").add("01").add("2").add((Object) null).add("21");

    @Test
    void comparesInTheChosenType() {
        var outcome = StepRunner.of(SwitchCase.class)
                .settings(CASES + "<case_value_type>Integer</case_value_type>")
                .input(input)
                .run();
        assertThat(outcome.target("A").column("s")).containsExactly("01");
        assertThat(outcome.target("B").column("s")).containsExactly("01");
        assertThat(outcome.target("Rest").column("s")).containsExactly("2", null, "21");
    }

    @Test
    void looksInsideTexts() {
        assertThat(StepRunner.of(SwitchCase.class)
                        .settings(CASES + "<use_contains>Y</use_contains>")
                        .input(input)
                        .run()
                        .target("A")
                        .column("s"))
                .containsExactly("01", "21");
    }
}
