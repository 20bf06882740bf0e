package dev.samovar.plugins.fields;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SetValueFieldTest {
    private final StepRunner runner = StepRunner.of(SetValueField.class)
            .settings("<fields><field><name>a</name><replaceby>b</replaceby></field></fields>");

    @Test
    void copiesAField() {
        assertThat(runner.input(Rows.of("a:Integer", "b:Integer").add(1, 2))
                        .run()
                        .output()
                        .values())
                .containsExactly(row(2, 2));
    }

    @Test
    void refusesAnotherType() {
        assertThatThrownBy(runner.input(Rows.of("a:Integer", "b:String").add(1, "2"))::run)
                .hasMessageContaining("types must be the same");
    }
}
