package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class NullIfTest {

    @Test
    void comparesInTheTypeOfTheField() {
        var rows = StepRunner.of(NullIf.class)
                .settings("<fields><field><name>n</name><value>1.50</value></field></fields>")
                .input(Rows.of("n:Number").add(1.5).add(2.0))
                .run()
                .output();
        assertThat(rows.column("n")).containsExactly(null, 2.0);
    }
}
