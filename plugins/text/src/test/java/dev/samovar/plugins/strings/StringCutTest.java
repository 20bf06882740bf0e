package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StringCutTest {
    private static Object cut(int from, int to) {
        return StepRunner.of(StringCut.class)
                .settings("""
                <fields><field><in_stream_name>s</in_stream_name><cut_from>%d</cut_from>
                <cut_to>%d</cut_to></field></fields>
                """.formatted(from, to))
                .input(Rows.of("s:String").add("samovar"))
                .run()
                .output()
                .column("s")
                .get(0);
    }

    @Test
    void cutsFromEitherEnd() {
        assertThat(Arrays.asList(cut(1, 3), cut(4, 99), cut(0, -3), cut(-1, -3), cut(8, 9), cut(0, 0)))
                .containsExactly("am", "var", "var", "va", null, "samovar");
    }
}
