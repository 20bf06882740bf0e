package dev.samovar.plugins.json;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class YamlInputTest {
    private static StepRunner reading(String yaml) {
        return StepRunner.of(YamlInput.class)
                .input(Rows.of("text:String").add(yaml))
                .settings("""
                <IsInFields>Y</IsInFields><YamlField>text</YamlField><fields>
                <field><name>n</name><path>n</path><type>Integer</type></field><field><name>m</name><path>m</path></field></fields>""");
    }

    @Test
    void makesARowOfEachDocumentAndItem() {
        var rows = reading("n: 1\nm: {a: b}\n---\n- n: 2\n- n: 3\n").run().output();

        assertThat(rows.column("n")).containsExactly(1L, 2L, 3L);
        assertThat(rows.column("m")).isEqualTo(row("{a:  b}", null, null));
    }

    @Test
    void makesNoJavaObjects() {
        assertThatThrownBy(reading("m: !!java.io.File [x]")::run).hasMessageContaining("YAML");
    }
}
