package dev.samovar.plugins.jobs.variable;

import static dev.samovar.plugins.jobs.Xml.tags;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.variable.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetVariablesTest {
    @TempDir
    Path folder;

    private Variables load(byte[] file, String more) throws IOException {
        Files.write(folder.resolve("p.properties"), file);
        return EntryRunner.of(SetVariables.class)
                .folder(folder)
                .variable("OLD", "x")
                .settings(tags("filename", "p.properties") + more)
                .run()
                .variables();
    }

    @Test
    void loadsAFileInItsOrder() throws IOException {
        Variables variables = load("\uFEFFOLD=caf\u00e9\r\nA=${OLD}/1\r\n".getBytes(UTF_8), tags("replacevars", "Y"));

        assertThat(variables.get("A")).isEqualTo("caf\u00e9/1");
    }

    @Test
    void anEmptyValueRemovesTheVariable() throws IOException {
        assertThat(load(new byte[0], tags("fields", tags("field", tags("variable_name", "OLD"))))
                        .get("OLD"))
                .isNull();
    }

    @Test
    void namesAWrongEncoding() {
        assertThatThrownBy(() -> load("A=caf\u00e9\n".getBytes(ISO_8859_1), ""))
                .hasMessageContaining("not valid UTF-8");
    }
}
