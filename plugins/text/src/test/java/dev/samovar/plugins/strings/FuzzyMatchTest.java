package dev.samovar.plugins.strings;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class FuzzyMatchTest {
    private static List<List<Object>> matched(String settings) {
        return StepRunner.of(FuzzyMatch.class)
                .settings("""
                <from>Towns</from><lookupfield>town</lookupfield><mainstreamfield>s</mainstreamfield>
                <outputmatchfield>match</outputmatchfield><outputvaluefield>measure</outputvaluefield>
                <lookup><value><name>code</name></value></lookup>
                """ + settings)
                .input(Rows.of("s:String").add("lyons").add("Oslo"))
                .input(
                        "Towns",
                        Rows.of("town:String", "code:Integer").add("Lyan", 1).add("Lyon", 2))
                .run()
                .output()
                .values();
    }

    @Test
    void findsTheClosestWithinTheLimit() {
        assertThat(matched("<closervalue>Y</closervalue><maximalValue>2</maximalValue>"))
                .containsExactly(row("lyons", "Lyon", 1, 2), row("Oslo", null, null, null));
    }

    @Test
    void listsAllWithinTheLimit() {
        assertThat(matched("<separator>|</separator><maximalValue>2</maximalValue>"))
                .containsExactly(row("lyons", "Lyan|Lyon"), row("Oslo", null));
    }

    @Test
    void scoresLikeness() {
        assertThat((Double) matched("<closervalue>Y</closervalue><algorithm>jarowinkler</algorithm>")
                        .get(0)
                        .get(2))
                .isBetween(0.9599, 0.9601);
    }
}
