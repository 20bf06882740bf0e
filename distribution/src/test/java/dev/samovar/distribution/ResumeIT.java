package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeIT {
    @Test
    void theSameCommandGoesOnWhereItFailed(@TempDir Path folder) throws Exception {
        Kjb.chain(
                folder.resolve("job.kjb"),
                Kjb.parameters("DAY"),
                Kjb.entry(
                        "Set",
                        "SET_VARIABLES",
                        "<fields><field><variable_name>KEY</variable_name><variable_value>fetched</variable_value><variable_type>CURRENT_JOB</variable_type></field></fields>"),
                Kjb.entry("Need", "FILE_EXISTS", "<filename>input</filename>"),
                Kjb.say("has ${KEY}"));
        Product product = new Product(folder);

        assertThat(product.samovar("run", "job.kjb", "-p", "DAY=1").output()).contains("go on from the entry [Need]");
        Files.createFile(folder.resolve("input"));
        assertThat(product.samovar("run", "job.kjb", "-p", "DAY=2", "--resume").output())
                .contains("nothing to resume");
        Product.Ended resumed = product.samovar("run", "job.kjb", "-p", "DAY=1", "--resume");

        assertThat(resumed.exitCode()).isZero();
        assertThat(resumed.output()).contains("has fetched").doesNotContain("Starting entry [Set]");
        assertThat(folder.resolve("state/resume")).isEmptyDirectory();
    }
}
