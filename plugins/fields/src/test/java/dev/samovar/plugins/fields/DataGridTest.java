package dev.samovar.plugins.fields;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class DataGridTest {
    private static final String FIELDS = """
                <fields><field><name>id</name><type>Integer</type><field_null_if>-</field_null_if></field>
                <field><name>name</name></field></fields>
                """;

    @Test
    void readsItsLinesAndFillsShortOnesWithNull() {
        var rows = StepRunner.of(DataGrid.class)
                .settings(
                        FIELDS + "<data><line><item>1</item><item>Ada</item></line><line><item>-</item></line></data>")
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row(1, "Ada"), row(null, null));
    }

    @Test
    void namesTheRowThatDoesNotConvert() {
        assertThatThrownBy(
                        StepRunner.of(DataGrid.class).settings(FIELDS + "<data><line><item>one</item></line></data>")
                                ::run)
                .hasMessageContainingAll("Row 1", "'id'", "'one'");
    }
}
