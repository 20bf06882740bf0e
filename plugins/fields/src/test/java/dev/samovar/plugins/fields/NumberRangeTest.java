package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class NumberRangeTest {

    @Test
    void joinsTheRangesThatOverlap() {
        var rows = StepRunner.of(NumberRange.class)
                .settings("""
                <inputField>n</inputField><outputField>r</outputField><fallBackValue>?</fallBackValue>
                <rules><rule><lower_bound>0</lower_bound><upper_bound>5</upper_bound><value>low</value>
                </rule><rule><lower_bound>4</lower_bound><upper_bound>9</upper_bound><value>high</value>
                </rule></rules>
                """)
                .input(Rows.of("n:Integer").add(0).add(4).add(9).add((Object) null))
                .run()
                .output();
        assertThat(rows.column("r")).containsExactly("low", "low,high", "?", "?");
    }
}
