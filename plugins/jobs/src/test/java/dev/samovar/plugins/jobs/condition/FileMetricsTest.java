package dev.samovar.plugins.jobs.condition;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.EntryRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileMetricsTest {
    @TempDir
    Path folder;

    private boolean holds(Object... settings) {
        return EntryRunner.of(FileMetrics.class)
                .folder(folder)
                .settings(tags("fields", tags("field", tags("source_filefolder", ".", "wildcard", ".*csv")))
                        + tags(settings))
                .run()
                .result()
                .success();
    }

    @Test
    void measuresTheMatchingFiles() throws IOException {
        Files.write(folder.resolve("a.csv"), new byte[1024]);
        Files.write(folder.resolve("b.csv"), new byte[512]);
        Files.write(folder.resolve("c.txt"), new byte[1]);

        assertThat(holds("scale", "kbytes", "comparevalue", "1.5")).isTrue();
        assertThat(holds("evaluation_type", "count", "scale", "kbytes", "comparevalue", 2))
                .isTrue();
        assertThat(holds("evaluation_type", "count", "successnumbercondition", "greater", "comparevalue", 2))
                .isFalse();
    }
}
