package dev.samovar.plugins.jobs.mapping;

import static dev.samovar.plugins.jobs.Xml.called;
import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappingTest {
    @TempDir
    Path folder;

    /** The called transformation passes its rows straight through. */
    private StepRunner mapping(String input, String output, Result ending) {
        String child = tags(
                "step",
                tags("name", "In", "type", "MappingInput"),
                "step",
                tags("name", "Out", "type", "MappingOutput"),
                "order",
                tags("hop", tags("from", "In", "to", "Out")));
        return StepRunner.of(Mapping.class)
                .folder(folder)
                .settings(called(folder, "c.ktr", child)
                        + tags("mappings", tags("input", tags("mapping", input), "output", tags("mapping", output))))
                .input(Rows.of("a:Integer", "b:Integer").add(1, 2))
                .onCall(call -> {
                    call.feeds().get("In").forEach(call.observers().get("Out"));
                    return ending;
                });
    }

    private static String rename(String from, String to) {
        return tags("connector", tags("parent", from, "child", to));
    }

    @Test
    void renamesOnTheWayInAndOut() {
        assertThat(mapping(rename("a", "x"), rename("b", "y"), Result.EMPTY)
                        .run()
                        .output()
                        .schema()
                        .names())
                .containsExactly("x", "y");
        assertThat(mapping(rename("a", "x") + tags("rename_on_output", "Y"), "", Result.EMPTY)
                        .run()
                        .output()
                        .schema()
                        .names())
                .containsExactly("a", "b");
    }

    @Test
    void failsWithTheTransformationAndOnAMissingField() {
        assertThatThrownBy(mapping("", "", Result.EMPTY.failed())::run).hasMessageContaining("c.ktr has failed");
        assertThatThrownBy(mapping(rename("c", "x"), "", Result.EMPTY)::run).hasMessageContaining("no field 'c'");
    }

    @Test
    void anInputCanPutItsFieldsFirst() {
        var outcome = StepRunner.of(MappingInput.class)
                .settings(tags("fields", tags("field", tags("name", "z"), "select_unspecified", "Y")))
                .input(Rows.of("b:String", "z:String", "a:String").add("b", "z", "a"))
                .run();

        assertThat(outcome.output().values()).containsExactly(Rows.row("z", "a", "b"));
    }
}
