package dev.samovar.plugins.text;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileInputTest {
    private static final String FIELDS = """
            <separator>;</separator><enclosure>"</enclosure>
            <fields><field><name>id</name><type>Integer</type><format>#</format><position>0</position><length>2</length><trim_type>both</trim_type></field>
            <field><name>name</name><nullif>-</nullif><repeat>Y</repeat><position>2</position><length>3</length></field></fields>""";

    @TempDir
    Path folder;

    private List<List<Object>> read(String content, String settings) throws IOException {
        return read(content, settings, "");
    }

    private List<List<Object>> read(String content, String settings, String file) throws IOException {
        Files.writeString(folder.resolve("in.txt"), content);
        return StepRunner.of(TextFileInput.class)
                .folder(folder)
                .settings(settings + FIELDS + "<file><name>in.txt</name>" + file + "</file>")
                .run()
                .output()
                .values();
    }

    @Test
    void skipsHeadersFootersAndFilteredLinesAndRepeatsValues() throws IOException {
        assertThat(read("Title\nid;name\n1;a\n# note\n2;-\nTotal\n", """
                <header>Y</header><nr_headerlines>2</nr_headerlines><footer>Y</footer>
                <filters><filter><filter_string>Base64: Iw==</filter_string><filter_position>0</filter_position></filter></filters>""")).containsExactly(row(1, "a"), row(2, "a"));
    }

    @Test
    void readsPagesOfWrappedLines() throws IOException {
        assertThat(read("Doc\n\nhead\n1;\na\nfoot\nhead\n2;\nb\nfoot\n", """
                <header>Y</header><footer>Y</footer><line_wrapped>Y</line_wrapped><layout_paged>Y</layout_paged>
                <nr_lines_doc_header>2</nr_lines_doc_header>"""))
                .containsExactly(row(1, "a"), row(2, "b"));
    }

    @Test
    void theLimitCountsRowsAndHidesLaterErrors() throws IOException {
        assertThat(read("id;name\n1;a\n2;b\nx;\"c\n", "<header>Y</header><limit>2</limit>"))
                .containsExactly(row(1, "a"), row(2, "b"));
    }

    @Test
    void honoursAnEscapeAndReadsLineBreaksAsLineFeeds() throws IOException {
        assertThat(read("1;a\\;b\\\\c\\d\r\n2;\"x\\\"\r\ny\"\r\n", "<escapechar>\\</escapechar>"))
                .containsExactly(row(1, "a;b\\c\\d"), row(2, "x\"\ny"));
    }

    @Test
    void refusesAHeaderWithTheFieldsInAnotherOrder() {
        assertThatThrownBy(() -> read("name;id\n1;2\n", "<header>Y</header>")).hasMessageContaining("another order");
    }

    @Test
    void countsIgnoredErrors() throws IOException {
        assertThat(read("1;a\nx;b\n", "<error_ignored>Y</error_ignored><error_count_field>n</error_count_field>"))
                .containsExactly(row(1, "a", 0), row(null, "b", 1));
    }

    @Test
    void cutsFixedLinesByCharactersOrBytes() throws IOException {
        assertThat(read(" 1Zoës\n22é\n", "", "<type>Fixed</type>")).containsExactly(row(1, "Zoë"), row(22, "é"));
        assertThat(read(" 1ébc\n", "<length>Bytes</length><encoding>UTF-8</encoding>", "<type>Fixed</type>"))
                .containsExactly(row(1, "éb"));
    }
}
