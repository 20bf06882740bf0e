package dev.samovar.kernel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KettleFlagsTest {
    @Test
    void takesEverySpellingOfAValue() {
        for (List<String> spelling : List.of(
                List.of("-file=C:/a=b"),
                List.of("-file:C:/a=b"),
                List.of("/file:C:/a=b"),
                List.of("-file", "C:/a=b"))) {
            assertThat(new KettleFlags(spelling, false).value("file")).contains("C:/a=b");
        }
    }

    @Test
    void theFirstValueOfAParameterWins() {
        KettleFlags flags = new KettleFlags(List.of("-param:A=1=2", "/param:B=", "-param", "A=3"), true);

        assertThat(flags.parameters()).isEqualTo(Map.of("A", "1=2", "B", ""));
        assertThat(flags.repeatedParameters()).containsExactly("A");
    }

    @Test
    void anythingElseIsAnArgument() {
        KettleFlags flags = new KettleFlags(List.of("--file", "-norep", "/data/in.csv", "-job=x"), false);

        assertThat(flags.arguments()).containsExactly("--file", "/data/in.csv", "-job=x");
        assertThat(flags.has("norep")).isTrue();
    }

    @Test
    void obfuscatesAsCarteDoes() {
        assertThat(EncrCommand.jettyForm("cluster")).isEqualTo("OBF:1v8w1uh21z7k1ym71z7i1ugo1v9q");
    }
}
