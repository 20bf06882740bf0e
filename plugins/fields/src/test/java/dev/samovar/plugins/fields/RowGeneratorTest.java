package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class RowGeneratorTest {

    @Test
    void repeatsItsRowAcrossBatches() {
        var rows = StepRunner.of(RowGenerator.class)
                .settings("""
                <limit>${N}</limit><fields><field><name>n</name><type>Number</type><decimal>,</decimal>
                <nullif>1,5</nullif></field></fields>
                """)
                .variable("N", "5000")
                .run()
                .output();
        assertThat(rows.column("n")).hasSize(5000).containsOnly(1.5);
    }

    @Test
    void refusesAMissingLimit() {
        assertThatThrownBy(StepRunner.of(RowGenerator.class)::run).hasMessageContaining("<limit>");
    }
}
