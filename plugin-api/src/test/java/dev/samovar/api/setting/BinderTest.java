package dev.samovar.api.setting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class BinderTest {
    record Line(
            @Setting(value = "size", expand = Expand.VARIABLES)
            int size) {}

    record Example(
            @Setting(value = "name", expand = Expand.DEFINED_VARIABLES)
            String name,

            @Setting(value = "password", expand = Expand.PASSWORD)
            String password,

            @Setting("line") List<Line> lines) {}

    private static String outcome(Supplier<Example> binding) {
        try {
            return binding.get().toString();
        } catch (SamovarException e) {
            return e.getMessage();
        }
    }

    @Test
    void equalsAFreshBindingWhateverVariablesChange() {
        Element element = XmlReader.parse(
                "<step><name>%%A%%</name><password>Encrypted 2be98afc86aa7f2e4bb18bd63c99dbdde</password><line><size>${SIZE}</size></line></step>");
        Binder binder = new Binder(element, List.of());
        Variables variables = new Variables();
        String[] names = {"A", "B", "SIZE", "SAMOVAR_LENIENT", "KETTLE_TWO_WAY_PASSWORD_ENCODER_SEED", "UNUSED"};
        String[] values = {null, "1", "2", "3", "${B}"};
        Random random = new Random(3);
        for (int turn = 0; turn < 2000; turn++) {
            variables.set(names[random.nextInt(names.length)], values[random.nextInt(values.length)]);

            assertThat(outcome(() -> binder.bind(Example.class, variables)))
                    .isEqualTo(outcome(() -> Settings.bind(Example.class, element, variables)));
        }
    }

    @Test
    void keepsTheRecordWhileItsVariablesStay() {
        Binder binder = new Binder(XmlReader.parse("<step><name>${A}</name></step>"), List.of());

        assertThat(binder.bind(Example.class, new Variables(Map.of("A", "a"))))
                .isSameAs(binder.bind(Example.class, new Variables(Map.of("A", "a", "B", "b"))));
    }
}
