package dev.samovar.plugins.text;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedInputTest {
    @TempDir
    Path folder;

    private StepRunner reading(String content, String lineFeed) throws IOException {
        Files.writeString(folder.resolve("in.txt"), content);
        return StepRunner.of(FixedInput.class).folder(folder).settings("<line_feed>" + lineFeed + "</line_feed>" + """
                <filename>in.txt</filename><encoding>UTF-8</encoding><fields>
                <field><name>id</name><type>Integer</type><width>2</width></field>
                <field><name>name</name><trim_type>right</trim_type><width>4</width></field></fields>""");
    }

    @Test
    void readsRecordsWithAndWithoutLineEnds() throws IOException {
        assertThat(reading("01Zoë02Al  \n", "N").run().output().values()).containsExactly(row(1, "Zoë"), row(2, "Al"));
        assertThat(reading("02Al\r\n01Zoë\r\n", "Y").run().output().values())
                .containsExactly(row(2, "Al"), row(1, "Zoë"));
    }

    @Test
    void refusesALineThatIsTooLong() throws IOException {
        assertThatThrownBy(reading("01Zoës\n", "Y")::run).hasMessageContainingAll("record 1", "longer");
    }
}
