package dev.samovar.plugins.flow;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class StepsMetricsTest {

    @Test
    void givesOnlyTheFieldsThatAreNamed() {
        var rows = StepRunner.of(StepsMetrics.class).settings("""
                <steps><step><name>Load</name><stepRequired>Y</stepRequired></step></steps>
                <stepnamefield>step</stepnamefield><steplinesoutputfield>out</steplinesoutputfield>
                """).run().output();
        assertThat(rows.schema().names()).containsExactly("step", "out");
        assertThat(rows.values()).containsExactly(row("Load", 0));
    }
}
