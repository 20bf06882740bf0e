package dev.samovar.kernel;

import static dev.samovar.kernel.Harness.hops;
import static dev.samovar.kernel.Harness.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.trial.Preview;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    @TempDir
    Path folder;

    private Harness harness;

    private Preview preview(String step, boolean allowsWrites, String... parts) {
        harness = new Harness(folder);
        KettleFile file = new KettleFile(
                folder.resolve("new.ktr"),
                XmlReader.parse("<transformation>" + String.join("", parts) + "</transformation>"));
        return Preview.of(
                new Preview.Request(file, step, 3, allowsWrites), harness.logged(new Launch("")), harness::run);
    }

    @Test
    void stopsAnEndlessSourceAndRunsNothingDownstream() {
        Preview preview = preview(
                "b",
                false,
                step("a", "Source", "<to>" + Long.MAX_VALUE + "</to>"),
                step("b", "Times", "<by>10</by>"),
                step("c", "Write", "<file>out.txt</file>"),
                step("d", "NoSuchStep", ""),
                hops("a>b", "b>c", "c>d"));
        assertThat(preview.rows()).extracting(row -> row.get("product")).containsExactly(10L, 20L, 30L);
        assertThat(preview.more()).isTrue();
        assertThat(preview.failed()).isFalse();
        assertThat(folder.resolve("out.txt")).doesNotExist();
    }

    @Test
    void dealsRowsOutAsAWholeRunDoes() {
        Preview preview = preview(
                "b",
                false,
                step("a", "Source", "<to>6</to>"),
                step("b", "Times", ""),
                step("c", "Times", ""),
                hops("a>b", "a>c"));
        assertThat(preview.rows()).extracting(row -> row.get(0)).containsExactly(1L, 3L, 5L);
        assertThat(preview.more()).isFalse();
    }

    @Test
    void runsAWriterOnlyWhenAllowed() {
        String[] parts = {step("a", "Source", "<to>2</to>"), step("b", "Write", "<file>out.txt</file>"), hops("a>b")};
        assertThat(preview("b", false, parts).refused()).containsExactly("b");
        assertThat(folder.resolve("out.txt")).doesNotExist();
        assertThat(preview("b", true, parts).failed()).isFalse();
        assertThat(folder.resolve("out.txt")).exists();
    }

    @Test
    void namesTheStepsThereAre() {
        assertThat(preview("z", false, step("a", "Source", "")).failed()).isTrue();
        assertThat(harness.errors()).singleElement().asString().contains("no step 'z'", "Its steps are: a");
    }
}
