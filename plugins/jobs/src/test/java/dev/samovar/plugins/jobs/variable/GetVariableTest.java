package dev.samovar.plugins.jobs.variable;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class GetVariableTest {
    private static StepRunner step() {
        return StepRunner.of(GetVariable.class)
                .settings(tags(
                        "fields",
                        tags(
                                "field",
                                tags(
                                        "name",
                                        "n",
                                        "variable",
                                        "${N}",
                                        "type",
                                        "Number",
                                        "decimal",
                                        ",",
                                        "group",
                                        ".",
                                        "trim_type",
                                        "both"))));
    }

    @Test
    void makesOneRowWithoutInput() {
        assertThat(step().variable("N", " 1,5 ").run().output().column("n")).containsExactly(1.5);
    }

    @Test
    void addsToEveryRowAndToNoneOfAnEmptyStream() {
        assertThat(step().variable("N", "2")
                        .input(Rows.of("a:String").add("x").add("y"))
                        .run()
                        .output()
                        .column("n"))
                .containsExactly(2.0, 2.0);
        assertThat(step().variable("N", "2")
                        .input(Rows.of("a:String"))
                        .run()
                        .output()
                        .values())
                .isEmpty();
    }

    @Test
    void namesAnUndefinedVariable() {
        assertThatThrownBy(step()::run).hasMessageContaining("variable N for the field 'n' is not defined");
    }
}
