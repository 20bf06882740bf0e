package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class GetPreviousRowFieldTest {

    @Test
    void carriesValuesAcrossBatches() {
        var rows = StepRunner.of(GetPreviousRowField.class)
                .settings("""
                <fields><field><in_stream_name>n</in_stream_name><out_stream_name>before</out_stream_name>
                </field></fields>
                """)
                .input(Rows.of("n:Integer").add(1).add(2).add(3))
                .batchSize(2)
                .run()
                .output();
        assertThat(rows.column("before")).containsExactly(null, 1L, 2L);
    }
}
