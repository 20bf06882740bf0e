package dev.samovar.plugins.jobs.process;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class ExecuteProcessTest {
    private static StepRunner step(Object... more) {
        return StepRunner.of(ExecuteProcess.class)
                .settings(tags("processfield", "command", "resultfieldname", "out", "exitvaluefieldname", "status")
                        + tags(more));
    }

    @Test
    void splitsAtWhiteSpaceAndUsesNoShell() {
        var output = step().input(
                        Rows.of("command:String").add("echo  a;echo $HOME").add("false"))
                .run()
                .output();

        assertThat(output.column("out")).containsExactly("a;echo $HOME", "");
        assertThat(output.column("status")).containsExactly(0L, 1L);
    }

    @Test
    void takesArgumentsFromFields() {
        var output = step(
                        "argumentsInFields",
                        "Y",
                        "argumentFields",
                        tags("argumentField", tags("argumentFieldName", "text")),
                        "outputlinedelimiter",
                        "|")
                .input(Rows.of("command:String", "text:String").add("echo", "a  b\nc"))
                .run()
                .output();

        assertThat(output.column("out")).containsExactly("a  b|c");
    }

    @Test
    void rejectsAFailureOnRequest() {
        var outcome = step("failwhennotsuccess", "Y")
                .withErrorHop()
                .input(Rows.of("command:String").add("false").add("true"))
                .run();

        assertThat(outcome.output().column("command")).containsExactly("true");
        assertThat(outcome.rejected()).hasSize(1);
    }
}
