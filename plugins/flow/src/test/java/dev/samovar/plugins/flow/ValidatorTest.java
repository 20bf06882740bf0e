package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidatorTest {
    private static final String RULES = """
                <validator_field><name>s</name><max_length>2</max_length><start_string>A</start_string>
                </validator_field>
                """;
    private final Rows input = Rows.of("s:String").add("AB").add("xyz").add((Object) null);

    private List<String> codes(String settings) {
        return StepRunner.of(Validator.class)
                .settings(RULES + settings)
                .input(input)
                .withErrorHop()
                .run()
                .rejected()
                .stream()
                .map(rejected -> rejected.reason().code())
                .toList();
    }

    @Test
    void reportsTheFirstFaultOrAll() {
        assertThat(codes("")).containsExactly("KVD002", "KVD001");
        assertThat(codes("<validate_all>Y</validate_all>")).containsExactly("KVD002", "KVD009", "KVD001");
        assertThat(codes("""
                <validate_all>Y</validate_all><concat_errors>Y</concat_errors>
                <concat_separator>+</concat_separator>
                """)).containsExactly("KVD002+KVD009", "KVD001");
    }

    @Test
    void failsWithoutAnErrorHop() {
        assertThatThrownBy(StepRunner.of(Validator.class).settings(RULES).input(input)::run)
                .hasMessageContainingAll("'xyz'", "longer than 2");
    }

    @Test
    void readsAllowedValuesFromAnotherStep() {
        var rows = StepRunner.of(Validator.class)
                .settings("""
                <validator_field><name>s</name><is_sourcing_values>Y</is_sourcing_values>
                <sourcing_step>List</sourcing_step><sourcing_field>v</sourcing_field></validator_field>
                """)
                .input(input)
                .input("List", Rows.of("v:String").add("xyz"))
                .withErrorHop()
                .run()
                .output();
        assertThat(rows.column("s")).containsExactly("xyz");
    }
}
