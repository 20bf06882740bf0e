package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileOutputTest {
    private static final Rows ROWS = Rows.of("name:String", "price:Number")
            .add("tea", 1.5)
            .add("Łódź", null)
            .add("tea", 3.0);

    @TempDir
    Path folder;

    private StepRunner writing(String settings, String file) {
        return StepRunner.of(TextFileOutput.class)
                .folder(folder)
                .settings(settings
                        + "<separator>,</separator><enclosure>\"</enclosure><enclosure_fix_disabled>N</enclosure_fix_disabled>"
                        + "<header>Y</header><format>UNIX</format><file><name>out</name><extention>csv</extention>"
                        + file + "</file>")
                .input(ROWS)
                .batchSize(2);
    }

    @Test
    void enclosesANumberThatHoldsTheSeparatorAndPadsTexts() {
        writing("""
                <fields><field><name>price</name><format>0.0</format><decimal>,</decimal><group>.</group><nullif>-</nullif></field>
                <field><name>name</name><length>4</length></field></fields>""", "").run();

        assertThat(folder.resolve("out.csv"))
                .content(UTF_8)
                .isEqualTo("price,name\n\"1,5\",tea \n-,Łódź\n\"3,0\",tea \n");
    }

    @Test
    void asInKettleAnAppendedFileThatIsMadeAtTheStartGetsNoHeader() {
        writing("", "<append>Y</append>").run();

        assertThat(folder.resolve("out.csv")).content(StandardCharsets.UTF_8).startsWith("tea,1.5");
    }

    @Test
    void appendsWithOneHeaderAndOneByteOrderMark() {
        String append = "<append>Y</append><do_not_open_new_file_init>Y</do_not_open_new_file_init>";
        writing("<encoding>UTF-16</encoding>", append).run();
        writing("<encoding>UTF-16</encoding>", append).run();

        assertThat(folder.resolve("out.csv"))
                .content(StandardCharsets.UTF_16)
                .isEqualTo("name,price\n" + "tea,1.5\nŁódź,\ntea,3.0\n".repeat(2));
    }

    @Test
    void splitsByLinesOrByAField() {
        writing("", "<splitevery>3</splitevery>").run();
        writing("<fileNameInField>Y</fileNameInField><fileNameField>price</fileNameField>", "")
                .input(Rows.of("price:String").add("a").add("b").add("a"))
                .run();

        assertThat(folder.resolve("out_1.csv")).hasContent("name,price\ntea,3.0\n");
        assertThat(folder.resolve("a.csv")).hasContent("price\na\na\n");
    }

    @Test
    void compressesWhatTextFileInputReads() {
        for (String[] kind : new String[][] {{"Zip", "out.zip"}, {"GZip", "out.csv.gz"}}) {
            String compression = "<compression>" + kind[0] + "</compression>";
            writing(compression, "").run();

            var read = StepRunner.of(TextFileInput.class)
                    .folder(folder)
                    .settings("<file><name>" + kind[1] + "</name>" + compression
                            + "</file><fields><field><name>line</name></field></fields>")
                    .run();
            assertThat(read.output().column("line")).hasSize(4).endsWith("tea,3.0");
        }
    }

    @Test
    void anUnmappableCharacterLeavesNoFile() {
        assertThatThrownBy(writing("<encoding>ISO-8859-1</encoding>", "")::run)
                .hasMessageContainingAll("Ł", "out.csv, line 3");
        assertThat(folder).isEmptyDirectory();
    }
}
