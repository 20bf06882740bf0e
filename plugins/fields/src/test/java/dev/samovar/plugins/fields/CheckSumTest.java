package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckSumTest {
    private static List<Object> sums(String settings, Rows input) {
        return StepRunner.of(CheckSum.class)
                .settings("<resultfieldName>sum</resultfieldName>" + settings)
                .input(input)
                .run()
                .output()
                .column("sum");
    }

    @Test
    void digestsTheFieldsEndToEndAndSkipsNull() {
        assertThat(sums("""
                <checksumtype>MD5</checksumtype><resultType>hexadecimal</resultType>
                <compatibilityMode>N</compatibilityMode>
                """, Rows.of("a:String", "b:String").add("a", "bc").add("abc", null)))
                .containsOnly("900150983cd24fb0d6963f7d28e17f72");
    }

    @Test
    void usesMasksOnlyWhenAsked() {
        long check = 0xCBF43926L;
        assertThat(sums("", Rows.of("n:Integer:0.0").add(123456789))).containsExactly(check);
        assertThat(sums(
                        "<evaluationMethod>PENTAHO_STRINGS</evaluationMethod>",
                        Rows.of("n:Integer:'1'0").add(23456789)))
                .containsExactly(check);
    }
}
