package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class FieldsChangeSequenceTest {

    @Test
    void restartsWhenTheKeyChanges() {
        var rows = StepRunner.of(FieldsChangeSequence.class)
                .settings("<resultfieldName>n</resultfieldName><start>10</start><increment>5</increment>")
                .input(Rows.of("k:String").add("a").add("a").add("a").add("b").add("a"))
                .batchSize(2)
                .run()
                .output();
        assertThat(rows.column("n")).containsExactly(10L, 15L, 20L, 10L, 10L);
    }
}
