package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SetValueConstantTest {

    @Test
    void expandsVariablesOnlyWhenAsked() {
        String fields = "<fields><field><name>s</name><value>${V}</value></field></fields>";
        var runner = StepRunner.of(SetValueConstant.class)
                .variable("V", "new")
                .input(Rows.of("s:String").add("old"));
        assertThat(runner.settings(fields).run().output().column("s")).containsExactly("${V}");
        assertThat(runner.settings(fields + "<usevar>Y</usevar>").run().output().column("s"))
                .containsExactly("new");
    }
}
