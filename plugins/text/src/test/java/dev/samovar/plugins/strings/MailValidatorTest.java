package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MailValidatorTest {

    @Test
    void checksTheSyntax() {
        Rows input = Rows.of("s:String");
        Stream.of("a.b+c@example.museum", "\"a b\"@[10.0.0.1]", "a@example", "a..b@example.com", "a b@example.com", "")
                .forEach(input::add);
        assertThat(StepRunner.of(MailValidator.class)
                        .settings("<emailfield>s</emailfield><resultfieldname>ok</resultfieldname>")
                        .input(input)
                        .run()
                        .output()
                        .column("ok"))
                .containsExactly(true, true, false, false, false, false);
    }

    @Test
    void refusesToAskAServer() {
        assertThatThrownBy(StepRunner.of(MailValidator.class).settings("<smtpCheck>Y</smtpCheck>")::run)
                .hasMessageContaining("<smtpCheck>");
    }
}
