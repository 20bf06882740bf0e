package dev.samovar.plugins.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Date;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulasTest {
    private static StepRunner step(String formula, String type) {
        return StepRunner.of(Formulas.class)
                .settings(
                        "<formula><field_name>r</field_name><formula_string><![CDATA[%s]]></formula_string><value_type>%s</value_type></formula>"
                                .formatted(formula, type))
                .input(Rows.of("i:Integer", "n:Number", "s:String", "d:Date", "b:Boolean", "z:String")
                        .add(7, 2.5, "Hello  wORLD", Date.from(Instant.parse("2024-02-29T13:05:09Z")), true, null));
    }

    private static Object valueOf(String formula, String type) {
        return step(formula, type).run().output().column("r").get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', nullValues = "null", textBlock = """
            1 + 2 * 3 - 8 / 4 / 2 -> 6
            -2 ^ 2 -> 4.0
            -[i] * 50% -> -3.5
            0.1 + 0.2 = 0.3 -> TRUE
            [b] & [n] & "a""b" -> true2.5a"b
            "10" < "9" -> TRUE
            "10" < 9 -> FALSE
            [d] > "2024-01-01" -> TRUE
            [z] & "a" -> null
            IF([z] = "a"; 1; 2) -> null
            IF(ISBLANK([z]); "none"; 1 / 0) & IFNA([z]; "!") -> none!
            OR([b]; [z]) & AND([b]; 0) & XOR(1; 1; 1) -> TRUEFALSETRUE
            ISERR(1 / 0) & ISERR([z]) & ISERROR([z]) -> TRUEFALSETRUE
            CHOOSE(2; "a"; LOOKUP("i")) & IN([i]; 1; 7) & COUNT(1; "a"; [z]) -> 7TRUE1
            SUM({1; 2 | 3; 4}; [n]) & " " & AVERAGE(1; 2) & " " & MAXA(-1; "a") -> 12.5 1.5 0
            INT(-2.5) & MOD(-7; 3) & EVEN(-1.2) & ODD(2) & SQRT(4) -> -32-232
            VALUE("1,234.5") + VALUE("50%") -> 1235.0
            PROPER(TRIM([s])) & MID([s]; 50; 2) & RIGHT([s]) -> Hello WORLDD
            SUBSTITUTE([s]; "l"; "L"; 2) & SEARCH("W?r"; [s]) -> HelLo  wORLD8
            REPLACE("abc"; 2; 50; "_") & REPT("-"; 2) & ASC("Ａガ") -> a_--Aｶﾞ
            TEXT([d]; "yyyy MMM") & TEXT([n]; " 0.00 ") & FIXED(1234.56; 1) -> 2024 Feb 2.50 1,234.6
            URLENCODE("a b&") & LIKE([s]; "He%D") -> a%20b%26TRUE
            N(DATE(2020; 1; 1)) & " " & DAY(45000) & " " & MINUTE([d]) & WEEKDAY([d]; 2) -> 43829 17 54
            DAYS([d]; DATE(2023; 1; 1)) & " " & DATEDIF(DATE(2020; 1; 31); [d]; "m") -> -424 49
            YEAR(PARSEDATE("04.03.21"; "dd.MM.yy")) & DAY(MONTHEND("2023-02-03")) -> 202128
            INDEX({1; 2 | 3; 4}; 2; 1) & CSVTEXT(ARRAYMID({1; 2; 3}; 2; 2); TRUE()) -> 3"2","3"
            INDEX(CSVARRAY("a,""b,c"",d"; TRUE()); 2) & ARRAYCONTAINS({1; 2}; 2) -> b,cTRUE
            """)
    void evaluates(String formula, String expected) {
        assertThat(valueOf("(" + formula + ") & \"\"", "String")).isEqualTo(expected);
    }

    @Test
    void convertsTheResultToItsField() {
        assertThat(valueOf("1 / 3 * 3", "Integer")).isEqualTo(1L);
        assertThat(valueOf("[n] + 0.3", "Integer")).isEqualTo(2L);
        assertThat(valueOf("[n] * 0.1", "BigNumber")).isEqualTo(new BigDecimal("0.25"));
        assertThat(valueOf("[b]", "Boolean")).isEqualTo(true);
        assertThat(valueOf("[d] + 1", "Date")).isEqualTo(Date.from(Instant.parse("2024-03-01T13:05:09Z")));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1 / ([i] - 7) -> Division by zero
            [s] + 1 -> 'Hello  wORLD' is not a number
            YEAR("2025-05-55") -> '2025-05-55' is not a date
            FIND("z"; [s]) -> FIND: 'z' is not in
            ROUND(1) -> There is no function ROUND
            LEN(1; 2) -> LEN takes 1 argument, not 2
            IF(1, 2, 3) -> Expected ';' or ')', but character 5 is ','
            "open -> Expected a closing quote
            [absent] -> absent
            """)
    void explainsFailures(String formula, String message) {
        assertThatThrownBy(step(formula, "String")::run).hasMessageContainingAll("The formula for 'r'", message);
    }

    @Test
    void takesLongChainsAndRefusesDeepNesting() {
        assertThat(valueOf("1" + "+1".repeat(20_000), "Integer")).isEqualTo(20_001L);
        assertThatThrownBy(step("(".repeat(5000) + "1", "Integer")::run).hasMessageContaining("nested more than 200");
    }

    @Test
    void takesTextForZeroWhenLenient() {
        assertThat(step("[s] + 1", "Integer")
                        .variable("SAMOVAR_LENIENT", "Y")
                        .run()
                        .output()
                        .column("r"))
                .containsExactly(1L);
    }
}
