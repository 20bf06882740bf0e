package dev.samovar.plugins.jobs.variable;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SetVariableTest {
    private static StepRunner step(String formats) {
        return StepRunner.of(SetVariable.class)
                .settings(tags(
                        "use_formatting",
                        formats,
                        "fields",
                        tags("field", tags("field_name", "n", "variable_name", "N", "default_value", "none"))));
    }

    @Test
    void usesTheMaskOnRequest() {
        assertThat(step("Y")
                        .input(Rows.of("n:Integer:000").add(7))
                        .run()
                        .variables()
                        .get("N"))
                .isEqualTo("007");
        assertThat(step("N")
                        .input(Rows.of("n:Integer:000").add(7))
                        .run()
                        .variables()
                        .get("N"))
                .isEqualTo("7");
    }

    @Test
    void theDefaultServesOnlyWithoutARow() {
        assertThat(step("Y").input(Rows.of("n:Integer")).run().variables().get("N"))
                .isEqualTo("none");
        assertThat(step("Y")
                        .input(Rows.of("n:Integer").add((Object) null))
                        .run()
                        .variables()
                        .get("N"))
                .isEmpty();
    }

    @Test
    void failsOnASecondRow() {
        assertThatThrownBy(step("Y").input(Rows.of("n:Integer").add(1).add(2))::run)
                .hasMessageContaining("Only one row");
    }
}
