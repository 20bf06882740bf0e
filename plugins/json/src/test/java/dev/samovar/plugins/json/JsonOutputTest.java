package dev.samovar.plugins.json;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonOutputTest {
    private static final Rows ROWS = Rows.of("v:String").add("a/\"").add("—").add((Object) null);
    private static final String FIELDS = "<fields><field><name>v</name><element>x</element></field></fields>";

    @TempDir
    Path folder;

    @Test
    void putsBlocksInAFieldAndInNumberedFiles() {
        var outcome = StepRunner.of(JsonOutput.class)
                .folder(folder)
                .settings(FIELDS + """
                        <operation_type>both</operation_type><outputValue>json</outputValue><nrRowsInBloc>2</nrRowsInBloc>
                        <file><name>out</name></file>""")
                .input(ROWS)
                .run();

        assertThat(outcome.output().values())
                .containsExactly(row("—", "[{\"x\":\"a\\/\\\"\"},{\"x\":\"\\u2014\"}]"), row(null, "[{\"x\":null}]"));
        assertThat(folder.resolve("out_1")).hasContent("[{\"x\":null}]");
    }

    @Test
    void streamsOneBlockToAFile() {
        StepRunner.of(JsonOutput.class)
                .folder(folder)
                .settings(
                        FIELDS
                                + "<operation_type>writetofile</operation_type><jsonBloc>data</jsonBloc><file><name>out</name></file>")
                .input(ROWS)
                .batchSize(1)
                .run();

        assertThat(folder.resolve("out")).content().startsWith("{\"data\":[{").endsWith("\"},{\"x\":null}]}");
    }
}
