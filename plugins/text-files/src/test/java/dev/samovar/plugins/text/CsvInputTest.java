package dev.samovar.plugins.text;

import static dev.samovar.api.testkit.Rows.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvInputTest {
    @TempDir
    Path folder;

    private StepRunner reading(byte[] content, String extra) throws IOException {
        Files.write(folder.resolve("in.csv"), content);
        return StepRunner.of(CsvInput.class).folder(folder).settings(extra + """
                <filename>in.csv</filename><separator>,</separator><enclosure>"</enclosure><header>Y</header>
                <newline_possible>N</newline_possible><encoding>UTF-8</encoding>
                <fields><field><name>id</name><type>Integer</type><format>#</format></field>
                <field><name>name</name><type>String</type></field></fields>""");
    }

    private StepRunner reading(String content) throws IOException {
        return reading(content.getBytes(UTF_8), "");
    }

    @Test
    void readsTheSameRowsHoweverTheFileWasSaved() throws IOException {
        for (String content : List.of(
                "id,name\n1,Zoë\n2,\n",
                "\uFEFFid,name\r\n1,Zoë\r\n\r\n2,",
                "\nid,name\r1,\"Zoë\" \r2\r",
                "id,name\n1,Zoë\n   \n2,\n ",
                "NAME,ID,\nZoë,1,,\n\"\",2,\n")) {
            assertThat(reading(content).run().output().values())
                    .as(content)
                    .containsExactly(row(1, "Zoë"), row(2, null));
        }
    }

    @Test
    void decodesOtherEncodings() throws IOException {
        for (String encoding : List.of("GBK", "UTF-16", "UTF-16LE")) {
            byte[] content = ("id,name\n" + "1,茶\n".repeat(20_000)).getBytes(encoding);
            assertThat(reading(content, "<encoding>" + encoding + "</encoding>")
                            .run()
                            .output()
                            .column("name"))
                    .hasSize(20_000)
                    .containsOnly("茶");
        }
    }

    @Test
    void keepsEnclosuresThatWereNotDoubled() throws IOException {
        assertThat(reading("id,name\n1,\"say \"hi\" now\"\n2,5\" nail\n3,\"a\"b\n")
                        .run()
                        .output()
                        .column("name"))
                .containsExactly("say \"hi\" now", "5\" nail", "\"a\"b");
    }

    @Test
    void takesUnenclosedLineBreaksWhenToldTo() throws IOException {
        byte[] content = "name,id\ntwo\nlines,1\n".getBytes(UTF_8);
        assertThat(reading(content, "<newline_possible>Y</newline_possible>")
                        .run()
                        .output()
                        .values())
                .containsExactly(row(1, "two\nlines"));
    }

    @Test
    void namesTheLineAndCauseOfAMismatch() throws IOException {
        assertThatThrownBy(reading("id,name\n1,\"a\nb\"\n2,x,y\n")::run)
                .hasMessageContainingAll("in.csv, line 4", "3 cells");
        assertThatThrownBy(reading("id;name\n1;a\n")::run).hasMessageContaining("seems to be ';'");
        assertThatThrownBy(reading("Report,\nMarch,\nid,name\n1,a\n")::run)
                .hasMessageContaining("line 1 is not the header");
        assertThatThrownBy(reading("id,name\n1,\"a\n2,\"b\"\n")::run).hasMessageContainingAll("line 2", "not closed");
        assertThatThrownBy(reading("id,name\n1,a\n2,é\n".getBytes(ISO_8859_1), "")::run)
                .hasMessageContainingAll("line 3", "not valid UTF-8");
    }

    @Test
    void stopsAnEndlessRowAtTheLimit() throws IOException {
        assertThatThrownBy(reading("id,name\n1,\"" + "text\n".repeat(500_000)).variable("SAMOVAR_MAX_ROW_MB", "1")::run)
                .hasMessageContainingAll("line 2", "longer than 1 MB");
    }

    @Test
    void sendsBadRowsDownTheErrorHop() throws IOException {
        var outcome = reading("id,name\n1,a\n12.9,b\n3,c\n").withErrorHop().run();

        assertThat(outcome.output().column("id")).containsExactly(1L, 3L);
        assertThat(outcome.rejected().get(0).reason().message()).contains("line 3", "12.9");
    }
}
