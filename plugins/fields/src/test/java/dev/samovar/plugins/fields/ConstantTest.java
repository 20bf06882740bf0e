package dev.samovar.plugins.fields;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class ConstantTest {

    @Test
    void addsTypedValues() {
        var rows = StepRunner.of(Constant.class)
                .settings("""
                <fields><field><name>i</name><type>Integer</type><nullif>+7</nullif></field><field>
                <name>s</name><type>String</type><nullif>x</nullif><set_empty_string>Y</set_empty_string>
                </field><field><name>b</name><type>Boolean</type><nullif>true</nullif></field></fields>
                """)
                .input(Rows.of("id:Integer").add(1).add(2))
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row(1, 7, "", true), row(2, 7, "", true));
    }
}
