package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomValueTest {
    private static final String UUIDS = """
                <fields><field><name>u</name><type>random uuid</type></field><field><name>k</name>
                <type>random machmacsha1</type></field></fields>
                """;

    @Test
    void givesOneRowWithoutAnInput() {
        var values =
                StepRunner.of(RandomValue.class).settings(UUIDS).run().output().values();
        assertThat(values).hasSize(1);
        assertThat(UUID.fromString((String) values.get(0).get(0)).version()).isEqualTo(1);
        assertThat((String) values.get(0).get(1)).matches("[0-9a-f]{40}");
    }

    @Test
    void givesEachRowItsOwnUuid() {
        Rows input = Rows.of("id:Integer");
        IntStream.range(0, 500).forEach(input::add);
        assertThat(StepRunner.of(RandomValue.class)
                        .settings(UUIDS)
                        .input(input)
                        .run()
                        .output()
                        .column("u"))
                .hasSize(500)
                .doesNotHaveDuplicates();
    }
}
