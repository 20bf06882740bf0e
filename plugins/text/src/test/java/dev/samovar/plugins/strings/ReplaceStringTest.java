package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplaceStringTest {
    private static List<Object> replaced(String settings, Rows input) {
        return StepRunner.of(ReplaceString.class)
                .settings("<fields><field><in_stream_name>s</in_stream_name>" + settings + "</field></fields>")
                .input(input)
                .run()
                .output()
                .column("s");
    }

    @Test
    void replacesWholeWordsInAnyCase() {
        assertThat(replaced("""
                <replace_string>tea</replace_string><replace_by_string>jam</replace_by_string>
                <whole_word>yes</whole_word>
                """, Rows.of("s:String").add("Tea teapot teaé"))).containsExactly("jam teapot teaé");
    }

    @Test
    void fillsInGroups() {
        assertThat(replaced("""
                <use_regex>yes</use_regex><replace_string>(.)-(.)</replace_string>
                <replace_by_string>$2$1</replace_by_string>
                """, Rows.of("s:String").add("a-b c-d"))).containsExactly("ba dc");
    }

    @Test
    void takesAPlainReplacementAsText() {
        assertThat(replaced(
                        "<replace_string>USD</replace_string><replace_by_string>$</replace_by_string>",
                        Rows.of("s:String").add("5 USD")))
                .containsExactly("5 $");
        assertThat(replaced(
                        """
                <replace_string>~</replace_string><replace_field_by_string>home</replace_field_by_string>
                """,
                        Rows.of("s:String", "home:String").add("~/a", "C:\\me").add("~", null)))
                .containsExactly("C:\\me/a", null);
    }

    @Test
    void explainsAMissingGroup() {
        assertThatThrownBy(() -> replaced("""
                <use_regex>yes</use_regex><replace_string>a</replace_string>
                <replace_by_string>$1</replace_by_string>
                """, Rows.of("s:String").add("a"))).hasMessageContaining("'$1' is malformed");
    }
}
