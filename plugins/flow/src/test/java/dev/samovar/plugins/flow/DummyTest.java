package dev.samovar.plugins.flow;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class DummyTest {
    @Test
    void passesRowsOnUnchanged() {
        var outcome = StepRunner.of(Dummy.class)
                .input(Rows.of("id:Integer", "name:String").add(1, "Ada").add(2, null))
                .run();

        assertThat(outcome.output().values()).containsExactly(row(1, "Ada"), row(2, null));
    }

    @Test
    void refusesASettingThatItDoesNotKnow() {
        assertThatThrownBy(StepRunner.of(Dummy.class).settings("<limit>5</limit>")::run)
                .hasMessageContaining("<limit>");
    }
}
