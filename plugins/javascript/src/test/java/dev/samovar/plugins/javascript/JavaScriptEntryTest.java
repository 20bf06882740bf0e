package dev.samovar.plugins.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaScriptEntryTest {
    private static EntryRunner entry(String script) {
        return EntryRunner.of(JavaScriptEntry.class).settings("<script><![CDATA[" + script + "]]></script>");
    }

    @Test
    void takesTheLastValueAsItsResultAndClearsTheErrors() {
        var previous = Result.EMPTY.failed().with(Counter.READ, 5);

        Result result = entry("errors == 1 && lines_read == 5 && !previous_result.getResult()")
                .previousResult(previous)
                .run()
                .result();

        assertThat(result.success()).isTrue();
        assertThat(result.errors()).isZero();
        assertThat(entry("var x = 1;").run().result().success()).isFalse();
    }

    @Test
    void readsAndChangesTheResultRows() {
        var previous =
                Result.EMPTY.withRows(Rows.of("name:String").add("a").add("b").toBatches(1));

        var outcome = entry(
                        "parent_job.setVariable('LAST', rows[1].getString('name', '')); previous_result.getRows().remove(0); true")
                .previousResult(previous)
                .run();

        assertThat(outcome.variables().get("LAST")).isEqualTo("b");
        assertThat(outcome.result().rows()).map(row -> row.get("name")).containsExactly("b");
    }

    @Test
    void readsAndAddsResultFiles(@TempDir Path folder) {
        var outcome = entry("""
                var kettle = org.pentaho.di.core, file = kettle.vfs.KettleVFS.getFileObject('a b%.txt');
                previous_result.getResultFiles().put(file.toString(), new kettle.ResultFile(0, file, 'job', 'entry'));
                previous_result.getResultFilesList().get(0).getFile().getName().getExtension() == 'txt'""").folder(folder).run();

        assertThat(outcome.result().success()).isTrue();
        assertThat(outcome.result().files()).map(file -> file.path()).containsExactly(folder.resolve("a b%.txt"));
    }

    @Test
    void canEndItsJob() {
        assertThat(entry("parent_job.stopAll(); true").run().endedJob()).isTrue();
    }

    @Test
    void quotesTheLineThatFails() {
        assertThatThrownBy(entry("var a;\nthrow 'stop';")::run)
                .hasMessage("The script, line 2: stop\n    throw 'stop';");
    }
}
