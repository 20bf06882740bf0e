package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class StringOperationsTest {

    @Test
    void appliesItsOperationsInOrder() {
        var rows = StepRunner.of(StringOperations.class)
                .settings("""
                <fields><field><in_stream_name>s</in_stream_name><out_stream_name>t</out_stream_name>
                <trim_type>both</trim_type><padding_type>left</padding_type><pad_char>.-</pad_char>
                <pad_len>8</pad_len><init_cap>Y</init_cap><mask_xml>Escape XML</mask_xml></field></fields>
                """)
                .input(Rows.of("s:String").add(" a&bC ").add("").add((Object) null))
                .run()
                .output();
        assertThat(rows.column("t")).containsExactly(".-.-A&amp;Bc", "", null);
    }

    @Test
    void refusesAFieldThatIsNoText() {
        assertThatThrownBy(StepRunner.of(StringOperations.class)
                        .settings("<fields><field><in_stream_name>n</in_stream_name></field></fields>")
                        .input(Rows.of("n:Integer").add(1))::run)
                .hasMessageContaining("must be a String");
    }
}
