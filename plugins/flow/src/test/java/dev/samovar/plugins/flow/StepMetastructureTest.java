package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class StepMetastructureTest {

    @Test
    void describesEachField() {
        var rows = StepRunner.of(StepMetastructure.class)
                .settings("<outputRowcount>Y</outputRowcount><rowcountField>rows</rowcountField>")
                .input(Rows.of("a:Integer", "b:String").add(1, "x").add(2, "y").add(3, "z"))
                .run()
                .output();
        assertThat(rows.column("Type")).containsExactly("Integer", "String");
        assertThat(rows.column("rows")).containsOnly(3L);
    }
}
