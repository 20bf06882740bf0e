package dev.samovar.plugins.sets.unique;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.sets.Xml.named;
import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Rejection;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepOutcome;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class DuplicatesTest {
    private static StepOutcome run(StepRunner step, long memory) {
        return step.settings(tags("fields", named("s"), "reject_duplicate_row", "Y", "error_description", "again"))
                .input(Rows.of("s:String", "n:Integer")
                        .add("Aa", 1)
                        .add("BB", 2)
                        .add("bb", 3)
                        .add("Aa", 4)
                        .add("bb", 5))
                .batchSize(2)
                .memoryLimit(memory)
                .withErrorHop()
                .run();
    }

    @Test
    void rejectsConsecutiveDuplicates() {
        assertThat(run(StepRunner.of(UniqueRows.class), 0).rejected())
                .containsExactly(new StepOutcome.Rejected(row("bb", 3), new Rejection("UNR001", "s", "again")));
    }

    @Test
    void rejectsAllLaterRowsOfAKeyInTheirOrder() {
        for (long memory : new long[] {0, 1 << 20}) {
            StepOutcome outcome = run(StepRunner.of(UniqueRowsByHashSet.class), memory);

            assertThat(outcome.output().column("n")).containsExactly(1L, 2L, 3L);
            assertThat(outcome.rejected()).map(StepOutcome.Rejected::row).containsExactly(row("Aa", 4), row("bb", 5));
        }
    }
}
