package dev.samovar.plugins.sets.join;

import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamLookupTest {
    private static StepRunner lookup(Rows table, String missing) {
        return StepRunner.of(StreamLookup.class)
                .settings(tags(
                        "from",
                        "T",
                        "lookup",
                        tags("key", tags("name", "k", "field", "k"), "value", tags("name", "v", "default", missing))))
                .input("T", table);
    }

    @Test
    void matchesANumberToItsPlainText() {
        Rows keys = Rows.of("k:Integer:000").add(7).add(8);

        assertThat(lookup(Rows.of("k:String", "v:Date").add("7", new Date(5)), "1970/01/02 00:00:00.000")
                        .input(keys)
                        .run()
                        .output()
                        .column("v"))
                .containsExactly(
                        new Date(5),
                        new Date(Timestamp.valueOf("1970-01-02 00:00:00").getTime()));
    }

    @Test
    void refusesABadDefaultOnlyWhenItIsNeeded() {
        StepRunner step = lookup(Rows.of("k:Integer", "v:Integer").add(1, 10), "1,5");

        assertThat(step.input(Rows.of("k:Integer").add(1)).run().output().column("v"))
                .containsExactly(10L);
        assertThatThrownBy(step.input(Rows.of("k:Integer").add(2))::run)
                .hasMessageContaining("'1,5', which is no Integer");
    }

    @Test
    void keepsLazilyConvertedTextBesideADefault() {
        Rows table = Rows.of("k:Integer", "v:Integer");
        table.addAll(Batch.of(
                table.schema(),
                1,
                Column.of(ValueType.INTEGER, 1L),
                Column.of(ValueType.INTEGER, 7L).withSourceText(Column.of(ValueType.STRING, "007"))));

        for (int memory : new int[] {0, 1 << 20}) {
            Column found = lookup(table, "5")
                    .input(Rows.of("k:Integer").add(2).add(1).add(3))
                    .memoryLimit(memory)
                    .run()
                    .output()
                    .toBatches(9)
                    .get(0)
                    .column(1);
            assertThat(List.of(found.sourceText().get(0), found.sourceText().get(1)))
                    .containsExactly("5", "007");
        }
    }
}
