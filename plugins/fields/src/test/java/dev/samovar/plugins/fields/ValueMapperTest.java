package dev.samovar.plugins.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueMapperTest {
    private static final String TABLE = """
                <field_to_use>n</field_to_use><fields><field><source_value>1</source_value>
                <target_value>10</target_value></field><field><source_value>2</source_value>
                <target_value></target_value></field></fields>
                """;
    private final Rows input = Rows.of("n:Integer:000").add(1).add(2).add(3).add((Object) null);

    @Test
    void addsAFieldWithADefaultForAllButNull() {
        assertThat(StepRunner.of(ValueMapper.class)
                        .settings(TABLE + "<target_field>t</target_field><non_match_default>?</non_match_default>")
                        .input(input)
                        .run()
                        .output()
                        .column("t"))
                .containsExactly("10", null, "?", null);
    }

    @Test
    void keepsTheTypeAndOtherValuesInPlace() {
        assertThat(StepRunner.of(ValueMapper.class)
                        .settings(TABLE)
                        .input(input)
                        .run()
                        .output()
                        .column("n"))
                .containsExactly(10L, null, 3L, null);
    }

    @Test
    void findsWhatAListWould() {
        Random random = new Random(1);
        List<String> keys = random.ints(500, 0, 400).mapToObj(i -> "é" + i).toList();
        TextIndex index = new TextIndex(keys);
        for (int i = 0; i < 450; i++) {
            assertThat(index.find(Column.repeat(ValueType.STRING, "é" + i, 1), 0))
                    .isEqualTo(keys.lastIndexOf("é" + i));
        }
    }
}
