package dev.samovar.plugins.jobs.process;

import static dev.samovar.plugins.jobs.Xml.resultOf;
import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ShellTest {
    @TempDir
    Path folder;

    private EntryRunner inline(String script, Object... more) {
        return EntryRunner.of(Shell.class)
                .folder(folder)
                .settings(tags("insertScript", "Y", "script", script) + tags(more));
    }

    @Test
    void rowsStayArguments() {
        var outcome = inline("printf '[%s]' \"$@\"", "arg_from_previous", "Y")
                .previousResult(resultOf(Rows.of("a:String").add("two words").add("$(touch made); `touch made`")))
                .run();

        assertThat(outcome.log()).containsExactly("(stdout) [two words][$(touch made); `touch made`]");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void failsWithTheExitStatus() {
        Result result = inline("exit 3").run().result();

        assertThat(result.exitStatus()).isEqualTo(3);
        assertThat(result.success()).isFalse();
    }

    @Test
    void variablesAreTheEnvironmentAndInputIsEmpty() {
        assertThat(inline("cat; echo $TEA").variable("TEA", "green").run().log())
                .containsExactly("(stdout) green");
    }

    @Test
    void runsAFileThatNotepadHasSaved() throws IOException {
        Files.writeString(folder.resolve("s.sh"), "\uFEFF#!/bin/sh\r\necho $1\r\n");

        assertThat(EntryRunner.of(Shell.class)
                        .folder(folder)
                        .settings(tags("filename", "s.sh", "argument0", "x"))
                        .run()
                        .log())
                .containsExactly("(stdout) x");
    }

    @Test
    void aWindowsCommandLineQuotesOrRefuses() {
        assertThat(Script.windowsLine(List.of("C:\\s.bat", "a & b"))).isEqualTo("\"C:\\s.bat \"a & b\"\"");
        assertThatThrownBy(() -> Script.windowsLine(List.of("%PATH%"))).hasMessageContaining("cmd.exe");
    }
}
