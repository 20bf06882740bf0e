package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class FilterRowsTest {
    private static final String KNOWN = """
                <compare><condition><leftvalue>n</leftvalue><function>IS NOT NULL</function></condition>
                </compare>
                """;
    private final Rows input = Rows.of("n:Integer").add(1).add((Object) null).add(3);

    @Test
    void keepsTheRowsThatPass() {
        assertThat(StepRunner.of(FilterRows.class)
                        .settings(KNOWN)
                        .input(input)
                        .run()
                        .output()
                        .column("n"))
                .containsExactly(1L, 3L);
    }

    @Test
    void sendsRowsBothWays() {
        var outcome = StepRunner.of(FilterRows.class)
                .settings(KNOWN + "<send_true_to>Yes</send_true_to><send_false_to>No</send_false_to>")
                .input(input)
                .run();
        assertThat(outcome.target("Yes").column("n")).containsExactly(1L, 3L);
        assertThat(outcome.target("No").column("n")).containsOnlyNulls().hasSize(1);
    }
}
