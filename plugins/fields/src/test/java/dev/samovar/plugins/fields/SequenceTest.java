package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SequenceTest {

    @Test
    void countsOnAcrossBatchesAndWrapsAround() {
        var rows = StepRunner.of(Sequence.class)
                .settings("""
                <valuename>n</valuename><use_counter>Y</use_counter><start_at>1</start_at>
                <increment_by>2</increment_by><max_value>5</max_value>
                """)
                .input(Rows.of("id:Integer").add(1).add(2).add(3).add(4))
                .batchSize(3)
                .run()
                .output();
        assertThat(rows.column("n")).containsExactly(1L, 3L, 5L, 1L);
    }
}
