package dev.samovar.plugins.fields;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class IfNullTest {
    private final Rows input = Rows.of("s:String", "i:Integer").add("", 1).add("a", null);

    @Test
    void replacesByType() {
        var rows = StepRunner.of(IfNull.class).settings("""
                <selectValuesType>Y</selectValuesType><valuetypes><valuetype><name>Integer</name>
                <value>0</value></valuetype></valuetypes>
                """).input(input).run().output();
        assertThat(rows.values()).containsExactly(row("", 1), row("a", 0));
    }

    @Test
    void rejectsOnlyTheRowsThatNeedAValueThatDoesNotConvert() {
        var outcome = StepRunner.of(IfNull.class)
                .settings("<replaceAllByValue>none</replaceAllByValue>")
                .input(input)
                .withErrorHop()
                .run();
        assertThat(outcome.output().values()).containsExactly(row("none", 1));
        assertThat(outcome.rejected()).hasSize(1);
    }
}
