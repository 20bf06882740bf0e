package dev.samovar.plugins.text;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConcatFieldsTest {
    private static List<List<Object>> joined(String settings) {
        return StepRunner.of(ConcatFields.class)
                .settings("""
                <separator>-</separator><enclosure>'</enclosure>
                <enclosure_fix_disabled>N</enclosure_fix_disabled><ConcatFields>
                <targetFieldName>all</targetFieldName><removeSelectedFields>Y</removeSelectedFields>
                </ConcatFields><fields><field><name>s</name><nullif>?</nullif></field><field>
                <name>n</name><format>00</format></field></fields>
                """ + settings)
                .input(Rows.of("id:Integer", "s:String", "n:Integer")
                        .add(1, "a-b", -1)
                        .add(2, null, 2)
                        .add(3, "a\nb", null))
                .run()
                .output()
                .values();
    }

    @Test
    void enclosesOnlyTextsThatHoldTheSeparator() {
        assertThat(joined("")).containsExactly(row(1, "'a-b'--01"), row(2, "?-02"), row(3, "a\nb-"));
    }

    @Test
    void givesAHeaderRowAndDumpsWithoutMasks() {
        assertThat(joined("<header>Y</header><file><fast_dump>Y</fast_dump></file>"))
                .startsWith(row(null, "s-n"), row(1, "a-b--1"), row(2, "?-2"));
    }
}
