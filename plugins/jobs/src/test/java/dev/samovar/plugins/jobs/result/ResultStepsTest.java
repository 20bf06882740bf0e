package dev.samovar.plugins.jobs.result;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class ResultStepsTest {
    @Test
    void rowsComeBackFromTheResult() {
        Rows rows = Rows.of("id:Integer").add(1).add(2).add(3);
        Result result =
                StepRunner.of(RowsToResult.class).batchSize(2).input(rows).run().result();

        assertThat(StepRunner.of(RowsFromResult.class)
                        .previousResult(result)
                        .run()
                        .output()
                        .values())
                .isEqualTo(rows.values());
    }

    @Test
    void filesComeBackOnceEach() {
        Result result = StepRunner.of(FilesToResult.class)
                .settings(tags("filename_field", "name", "file_type", "ERRORLINE"))
                .input(Rows.of("name:String").add("in/a.txt").add("in/a.txt"))
                .run()
                .result();
        Rows listed = StepRunner.of(FilesFromResult.class)
                .previousResult(result)
                .run()
                .output();

        assertThat(listed.column("filename")).containsExactly("a.txt");
        assertThat(listed.column("type")).containsExactly("Error line");
    }
}
