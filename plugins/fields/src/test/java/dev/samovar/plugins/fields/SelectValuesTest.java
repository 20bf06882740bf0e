package dev.samovar.plugins.fields;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Schema;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectValuesTest {
    private final Rows input =
            Rows.of("c:String", "b:String", "a:Integer").add("1,5", "x", 1).add("none", "y", 2);

    @Test
    void selectsRenamesAndRemoves() {
        var rows = StepRunner.of(SelectValues.class)
                .settings("""
                <fields><field><name>C</name><rename>text</rename></field>
                <select_unspecified>Y</select_unspecified><remove><name>b</name></remove></fields>
                """)
                .input(input)
                .run()
                .output();
        assertThat(rows.schema().names()).containsExactly("text", "a");
        assertThat(rows.values()).containsExactly(row("1,5", 1), row("none", 2));
    }

    @Test
    void rejectsTheUnchangedRowThatDoesNotConvert() {
        var outcome = StepRunner.of(SelectValues.class)
                .settings("""
                <fields><meta><name>c</name><type>Number</type><decimal_symbol>,</decimal_symbol></meta>
                </fields>
                """)
                .input(input)
                .withErrorHop()
                .run();
        assertThat(outcome.output().values()).containsExactly(row(1.5, "x", 1));
        assertThat(outcome.rejected().get(0).row()).isEqualTo(row("none", "y", 2));
        assertThat(outcome.rejected().get(0).reason().code()).isEqualTo("SELECT001");
    }

    @Test
    void forgetsASortKeyWhoseTypeChanges() {
        Schema sorted = input.schema().sortedOn(List.of(1, 2, 0));
        var rows = StepRunner.of(SelectValues.class)
                .settings("<fields><meta><name>a</name><type>String</type></meta></fields>")
                .input(Rows.of(sorted).add("c", "b", 1))
                .run()
                .output();
        assertThat(rows.schema().sortKeys()).containsExactly(1);
    }
}
