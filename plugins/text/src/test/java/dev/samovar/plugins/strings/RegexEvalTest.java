package dev.samovar.plugins.strings;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class RegexEvalTest {
    private static final String GROUP = """
                <matcher>s</matcher><allowcapturegroups>Y</allowcapturegroups><fields><field>
                <name>n</name><type>Integer</type><ifnull>0</ifnull></field></fields>
                """;

    @Test
    void capturesTypedGroups() {
        var rows = StepRunner.of(RegexEval.class)
                .settings(GROUP + "<script>#([0-9]+)</script><resultfieldname>ok</resultfieldname>")
                .input(Rows.of("s:String").add("#12").add("x#12").add((Object) null))
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row("#12", true, 12), row("x#12", false, 0), row(null, false, null));
    }

    @Test
    void overwritesAFieldOnlyOnAMatch() {
        var rows = StepRunner.of(RegexEval.class)
                .settings(GROUP + "<script>#([0-9]+)</script><replacefields>Y</replacefields>")
                .input(Rows.of("s:String", "n:Integer").add("#12", 1).add("x", 2))
                .run()
                .output();
        assertThat(rows.column("n")).containsExactly(12L, 2L);
    }

    @Test
    void needsAFieldForEachGroup() {
        assertThatThrownBy(StepRunner.of(RegexEval.class)
                        .settings(GROUP + "<script>(a)(b)</script>")
                        .input(Rows.of("s:String").add("ab"))::run)
                .hasMessageContaining("2 groups");
    }
}
