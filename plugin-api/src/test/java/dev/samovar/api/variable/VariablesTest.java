package dev.samovar.api.variable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest {
    private final Variables variables =
            new Variables(Map.of("A", "1", "B", "${A}2", "WHICH", "A", "N_A", "named", "SELF", "${SELF}"));

    @Test
    void expandsEverySyntax() {
        assertThat(variables.expand("${B} %%A%% $[41,42] ${N_%%WHICH%%}")).isEqualTo("12 1 AB named");
    }

    @Test
    void leavesWhatIsUndefinedOrUnclosed() {
        assertThat(variables.expand("${a} 100%% ${A")).isEqualTo("${a} 100%% ${A");
    }

    @Test
    void refusesAnUndefinedVariableInANameUnlessLenient() {
        assertThatThrownBy(() -> variables.expandDefined("/out/${REGION}.csv"))
                .hasMessageContaining("REGION is not defined");

        variables.set("SAMOVAR_LENIENT", "Y");
        assertThat(variables.expandDefined("/out/${REGION}.csv")).isEqualTo("/out/${REGION}.csv");
    }

    @Test
    void stopsAtAVariableThatRefersToItself() {
        assertThatThrownBy(() -> variables.expand("${SELF}")).hasMessageContaining("SELF refers to itself");
    }

    @Test
    void readsTheEnvironmentOnlyWhenAsked() {
        assertThat(variables.expand("${env:PATH}|${PATH}")).isEqualTo(System.getenv("PATH") + "|${PATH}");
    }

    @Test
    void revealsAPasswordBehindAVariable() {
        variables.set("SECRET", "Encrypted 2be98afc86aa7f2e4bb18bd63c99dbdde");

        assertThat(Passwords.obfuscate("password", variables)).isEqualTo(variables.get("SECRET"));
        assertThat(Passwords.reveal(Passwords.obfuscate("${SECRET}", variables), variables))
                .isEqualTo("password");
        assertThat(Passwords.reveal("Encrypted ", variables)).isEmpty();
    }
}
