package dev.samovar.plugins.flow;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class CloneRowTest {

    @Test
    void flagsAndNumbersTheCopies() {
        var rows = StepRunner.of(CloneRow.class)
                .settings("""
                <nrcloneinfield>Y</nrcloneinfield><nrclonefield>n</nrclonefield>
                <addcloneflag>Y</addcloneflag><cloneflagfield>copy</cloneflagfield>
                <addclonenum>Y</addclonenum><clonenumfield>nr</clonenumfield>
                """)
                .input(Rows.of("n:Integer").add(-1).add(5000))
                .run()
                .output();
        assertThat(rows.values())
                .hasSize(5002)
                .startsWith(row(-1, false, 0), row(5000, false, 0), row(5000, true, 1))
                .endsWith(row(5000, true, 5000));
    }
}
