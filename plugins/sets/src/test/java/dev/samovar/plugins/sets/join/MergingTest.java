package dev.samovar.plugins.sets.join;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.sets.Xml.field;
import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergingTest {
    private static StepRunner join(Rows left, Rows right) {
        return StepRunner.of(MergeJoin.class)
                .settings(tags(
                        "join_type",
                        "INNER",
                        "step1",
                        "L",
                        "step2",
                        "R",
                        "keys_1",
                        tags("key", "k"),
                        "keys_2",
                        tags("key", "k")))
                .input("L", left)
                .input("R", right);
    }

    private static Rows sortedAs(Field key) {
        return Rows.of(Schema.of(key).sortedOn(List.of(0)));
    }

    @Test
    void noticesAClaimedOrderThatIsFalseEvenAfterTheOtherSideHasEnded() {
        Rows claimed = sortedAs(Field.of("k", ValueType.INTEGER)).add(5).add(6).add(1);

        assertThatThrownBy(join(Rows.of("k:Integer").add(1), claimed).batchSize(1)::run)
                .hasMessageContaining("'R' are not in the order");
    }

    @Test
    void sortsAnInputThatWasSortedByAnotherRule() {
        Field text = Field.of("k", ValueType.STRING);
        Rows left = sortedAs(text.withOrdering(Collation.IGNORE_CASE, false))
                .add("a")
                .add("B");

        assertThat(join(left, sortedAs(text).add("B").add("a")).run().output().values())
                .containsExactly(row("a", "a"), row("B", "B"));
    }

    @Test
    void takesInputAsSortedWhenLenient() {
        StepRunner step = join(
                Rows.of("k:Integer").add(2).add(1), Rows.of("k:Integer").add(1).add(2));

        assertThat(step.run().output().column("k")).containsExactly(1L, 2L);
        assertThat(step.variable("SAMOVAR_LENIENT", "Y").run().output().column("k"))
                .containsExactly(2L);
    }

    @Test
    void joinsKeysOfDifferentTypes() {
        assertThat(join(
                                Rows.of("k:Integer").add(2).add(10),
                                Rows.of("k:Number").add(1.6).add(10.0))
                        .run()
                        .output()
                        .values())
                .containsExactly(row(10, 10.0));
        assertThat(join(
                                Rows.of("k:Integer").add(2).add(10),
                                sortedAs(Field.of("k", ValueType.STRING))
                                        .add("10")
                                        .add("2"))
                        .run()
                        .output()
                        .values())
                .containsExactly(row(2, "2"), row(10, "10"));
    }

    @Test
    void keepsKeysThatOnlySomeOfSeveralStreamsHave() {
        Rows joined = StepRunner.of(MultiwayMergeJoin.class)
                .settings(tags(
                        "join_type",
                        "FULL OUTER",
                        "number_input",
                        3,
                        "step0",
                        "A",
                        "step1",
                        "B",
                        "step2",
                        "C",
                        "keys",
                        tags("key", "k").repeat(3)))
                .input("A", Rows.of("k:Integer").add(1))
                .input("B", Rows.of("k:Integer").add(2))
                .input("C", Rows.of("k:Integer").add(2).add(0))
                .run()
                .output();

        assertThat(joined.values()).containsExactly(row(null, null, 0), row(1, null, null), row(null, 2, 2));
    }

    @Test
    void mergesInTheDirectionOfTheKeysAndRefusesOtherLayouts() {
        StepRunner merge = StepRunner.of(SortedMerge.class)
                .settings(tags("fields", field("name", "k", "ascending", "N")))
                .input("A", Rows.of("k:Integer").add(4).add(1));

        assertThat(merge.input("B", Rows.of("k:Integer").add(2).add(5))
                        .run()
                        .output()
                        .column("k"))
                .containsExactly(5L, 4L, 2L, 1L);
        assertThatThrownBy(merge.input("B", Rows.of("k:Number").add(2.0))::run).hasMessageContaining("the same fields");
    }
}
