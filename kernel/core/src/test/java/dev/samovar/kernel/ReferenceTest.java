package dev.samovar.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.kernel.reference.Description;
import dev.samovar.kernel.reference.Reference;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    @Test
    void comesFromTheSettingsRecord() {
        assertThat(Reference.of(List.of(
                        Description.of(ReviewedSteps.Source.class), Description.of(ReviewedSteps.Launches.class))))
                .containsSubsequence(
                        "## Steps",
                        "### Source",
                        "Counts.",
                        "| `to` | number |  |  | The last \\| number. Takes variables. |",
                        "## Job entries",
                        "| `pass[]` | text |");
    }
}
