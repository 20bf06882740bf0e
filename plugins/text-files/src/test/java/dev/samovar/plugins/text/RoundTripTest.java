package dev.samovar.plugins.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files large enough to be cut into many chunks, at places that fall inside cells and characters. */
class RoundTripTest {
    private static final String[] PIECES = {
        "a", "word", " ", ",", "||", "|x", "\"", "\"\"", "\n", "\r\n", "\r", "é", "茶", "😀"
    };

    @TempDir
    Path folder;

    @Test
    void whatIsWrittenIsReadBack() {
        Random random = new Random(8);
        for (String separator : List.of(",", "||", "§")) {
            for (String lineEnd : List.of("UNIX", "DOS", "CR")) {
                Rows rows = Rows.of("text:String", "id:Integer", "more:String");
                for (int id = 0; id < 12_000; id++) {
                    rows.add(text(random, id == 700 ? 200_000 : 12), id, text(random, 3));
                }
                String dialect = "<separator>" + separator + "</separator><enclosure>\"</enclosure><header>Y</header>"
                        + "<encoding>UTF-8</encoding><format>" + lineEnd + "</format>";
                StepRunner.of(TextFileOutput.class)
                        .folder(folder)
                        .settings(dialect
                                + "<enclosure_fix_disabled>N</enclosure_fix_disabled><file><name>out</name></file>")
                        .input(rows)
                        .run();

                var read = StepRunner.of(CsvInput.class)
                        .folder(folder)
                        .settings(dialect + """
                        <filename>out</filename><newline_possible>N</newline_possible><fields>
                        <field><name>text</name></field><field><name>id</name><type>Integer</type></field>
                        <field><name>more</name></field></fields>""")
                        .run();

                assertThat(read.output().values()).isEqualTo(rows.values());
            }
        }
    }

    private static String text(Random random, int pieces) {
        StringBuilder text = new StringBuilder();
        for (int i = pieces > 100 ? pieces : random.nextInt(pieces); i > 0; i--) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        return text.isEmpty() ? null : text.toString();
    }
}
