package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class CreditCardValidatorTest {

    @Test
    void checksTheDigitAndNamesTheIssuer() {
        var rows = StepRunner.of(CreditCardValidator.class)
                .settings("""
                <fieldname>s</fieldname><resultfieldname>ok</resultfieldname><cardtype>type</cardtype>
                <onlydigits>Y</onlydigits>
                """)
                .input(Rows.of("s:String")
                        .add("4111 1111 1111 1111")
                        .add("378282246310005")
                        .add("4111111111111112")
                        .add("0"))
                .run()
                .output();
        assertThat(rows.column("ok")).containsExactly(true, true, false, false);
        assertThat(rows.column("type")).containsExactly("Visa", "American Express", null, null);
    }
}
