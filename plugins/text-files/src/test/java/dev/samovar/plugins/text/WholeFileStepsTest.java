package dev.samovar.plugins.text;

import static dev.samovar.api.testkit.Rows.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileStepsTest {
    private static final String KEY_AND_VALUE = """
            <fields><field><name>k</name><column>key</column></field><field><name>v</name><column>value</column></field></fields>""";

    @TempDir
    Path folder;

    private StepRunner step(Class<? extends StepDefinition> type, String settings) {
        return StepRunner.of(type).folder(folder).settings(settings);
    }

    @Test
    void changesAnEncodingAndLoadsTheFile() throws IOException {
        Files.writeString(folder.resolve("a"), "é", ISO_8859_1);
        step(ChangeFileEncoding.class, """
                <filenamefield>f</filenamefield><targetfilenamefield>f</targetfilenamefield>
                <sourceencoding>ISO-8859-1</sourceencoding><targetencoding>UTF-8</targetencoding>""").input(Rows.of("f:String").add("a")).run();

        var loaded = step(LoadFileInput.class, """
                <IsInFields>Y</IsInFields><DynamicFilenameField>f</DynamicFilenameField><encoding>UTF-8</encoding><fields>
                <field><name>text</name></field><field><name>size</name><element_type>size</element_type></field></fields>""")
                .input(Rows.of("f:String").add("none").add("a"))
                .withErrorHop()
                .run();

        assertThat(loaded.output().values()).containsExactly(row("a", "é", 2));
        assertThat(loaded.rejected())
                .singleElement()
                .satisfies(bad -> assertThat(bad.row()).containsExactly("none"));
    }

    @Test
    void mergesPropertiesAndReadsThemBack() throws IOException {
        Files.writeString(folder.resolve("p"), "old=1\nnew=0\n");
        step(
                        PropertyOutput.class,
                        "<keyfield>k</keyfield><valuefield>v</valuefield><file><name>p</name><append>Y</append></file>")
                .input(Rows.of("k:String", "v:String").add("new", "茶").add("new", "second"))
                .run();

        assertThat(step(PropertyInput.class, "<file><name>p</name></file>" + KEY_AND_VALUE)
                        .run()
                        .output()
                        .values())
                .containsExactlyInAnyOrder(row("old", "1"), row("new", "茶"));
    }

    @Test
    void readsTheSectionsOfAnIniFile() throws IOException {
        Files.writeString(folder.resolve("i"), "; note\n[a]\nx = 1\n[b]\ny=http://z\n");

        var outcome = step(PropertyInput.class, """
                <file><name>i</name></file><file_type>ini</file_type>
                <ini_section>Y</ini_section><ini_section_field>s</ini_section_field>""" + KEY_AND_VALUE).run();

        assertThat(outcome.output().values()).containsExactly(row("x", "1", "a"), row("y", "http://z", "b"));
    }

    @Test
    void aCubeKeepsValuesAndMasks() {
        Rows rows = Rows.of("s:String", "n:BigNumber:0.00", "t:Timestamp", "b:Boolean")
                .add(null, new BigDecimal("1.50"), Timestamp.valueOf("2024-02-29 01:02:03.123456789"), true)
                .add("é", null, null, false);
        step(CubeOutput.class, "<file><name>c</name></file>").input(rows).run();

        Rows read = step(CubeInput.class, "<file><name>c</name></file>").run().output();

        assertThat(read.values()).isEqualTo(rows.values());
        assertThat(read.schema().field(1).format().mask()).isEqualTo("0.00");
    }
}
