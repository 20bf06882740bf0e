package dev.samovar.plugins.strings;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class SplitFieldToRowsTest {

    @Test
    void numbersThePiecesAndKeepsEmptyOnes() {
        var rows = StepRunner.of(SplitFieldToRows.class)
                .settings("""
                <splitfield>s</splitfield><delimiter>|</delimiter><newfield>p</newfield><rownum>Y</rownum>
                <rownum_field>n</rownum_field><resetrownumber>Y</resetrownumber>
                """)
                .input(Rows.of("s:String").add("a|").add((Object) null))
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row("a|", "a", 1), row("a|", "", 2), row(null, "", 1));
    }

    @Test
    void givesMorePiecesThanABatchHolds() {
        var rows = StepRunner.of(SplitFieldToRows.class)
                .settings("""
                <splitfield>s</splitfield><delimiter>,+</delimiter>
                <delimiter_is_regex>Y</delimiter_is_regex><newfield>p</newfield>
                """)
                .input(Rows.of("s:String").add("x,,".repeat(5000) + "x"))
                .run()
                .output();
        assertThat(rows.column("p")).hasSize(5001).containsOnly("x");
    }
}
