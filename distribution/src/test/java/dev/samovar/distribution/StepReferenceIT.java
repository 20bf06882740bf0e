package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepReferenceIT {
    @Test
    void isCurrent(@TempDir Path folder) throws Exception {
        List<String> generated = new Product(folder)
                .samovar("steps", "--markdown")
                .output()
                .lines()
                .toList();
        assertThat(generated).contains("### SortRows", "### TRANS");
        assertThat(Files.readAllLines(Path.of("../docs/steps.md")).equals(generated))
                .as("docs/steps.md is current. Renew it with: ./samovar steps --markdown > docs/steps.md")
                .isTrue();
    }
}
