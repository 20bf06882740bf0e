package dev.samovar.plugins.sets.reshape;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.sets.Xml.field;
import static dev.samovar.plugins.sets.Xml.named;
import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import org.junit.jupiter.api.Test;

class ReshapingTest {
    @Test
    void normalisesIntoTheNamedFieldsWhateverTheOrderOfTheLines() {
        String lines = field("name", "a1", "value", "one", "norm", "a")
                + field("name", "b1", "value", "one", "norm", "b")
                + field("name", "b2", "value", "two", "norm", "b");
        Rows rows = StepRunner.of(Normaliser.class)
                .settings(tags("typefield", "type", "fields", lines))
                .input(Rows.of("id:Integer", "a1:String", "b1:Integer", "b2:Integer")
                        .add(1, "x", 10, 20))
                .run()
                .output();

        assertThat(rows.schema().names()).containsExactly("id", "type", "a", "b");
        assertThat(rows.values()).containsExactly(row(1, "one", "x", 10), row(1, "two", null, 20));
    }

    private static String target(String key, String type, String aggregation) {
        return field(
                "field_name",
                "v",
                "key_value",
                key,
                "target_name",
                key + aggregation,
                "target_type",
                type,
                "target_aggregation_type",
                aggregation,
                "target_null_string",
                "n/a");
    }

    @Test
    void denormalisesEachGroupIntoOneRow() {
        String targets = target("name", "String", "-")
                + target("n", "Integer", "MAX")
                + target("n", "Number", "AVERAGE")
                + target("n", "String", "CONCAT_COMMA")
                + target("n", "Integer", "COUNT_ALL");
        Rows input = Rows.of("id:Integer", "k:String", "v:String")
                .add(1, "n", "9")
                .add(1, "name", "Ada")
                .add(1, "n", "N/A")
                .add(1, "n", "10")
                .add(2, "other", "x");
        for (int batchSize : new int[] {1, 3, 9}) {
            Rows rows = StepRunner.of(Denormaliser.class)
                    .settings(tags("key_field", "k", "group", named("id"), "fields", targets))
                    .input(input)
                    .batchSize(batchSize)
                    .run()
                    .output();

            assertThat(rows.values())
                    .containsExactly(row(1, "Ada", 10, 9.5, "9,10", 3), row(2, null, null, null, null, 0));
        }
    }

    @Test
    void flattensAndFillsTheLastSetWithNulls() {
        Rows input = Rows.of("n:Integer", "s:String")
                .add(1, "a")
                .add(2, "b")
                .add(3, "c")
                .add(4, "d")
                .add(5, "e");
        for (int batchSize : new int[] {1, 3, 9}) {
            Rows rows = StepRunner.of(Flattener.class)
                    .settings(tags("field_name", "s", "fields", named("x", "y")))
                    .input(input)
                    .batchSize(batchSize)
                    .run()
                    .output();

            assertThat(rows.values()).containsExactly(row(2, "a", "b"), row(4, "c", "d"), row(5, "e", null));
        }
    }

    private static StepRunner closure(Rows links, long memory) {
        return StepRunner.of(ClosureGenerator.class)
                .settings(tags(
                        "parent_id_field",
                        "parent",
                        "child_id_field",
                        "id",
                        "distance_field",
                        "distance",
                        "is_root_zero",
                        "Y"))
                .input(links)
                .memoryLimit(memory);
    }

    @Test
    void closesAHierarchyAlikeInMemoryAndOnDisk() {
        Rows links = Rows.of("id:Integer", "parent:Integer")
                .add(3, 1)
                .add(1, 0)
                .add(2, 1)
                .add(3, 2)
                .add(4, 9);
        for (long memory : new long[] {0, 1 << 20}) {
            assertThat(closure(links, memory).run().output().values())
                    .containsExactlyInAnyOrder(
                            row(1, 1, 0),
                            row(2, 2, 0),
                            row(3, 3, 0),
                            row(4, 4, 0),
                            row(1, 2, 1),
                            row(2, 3, 1),
                            row(9, 4, 1),
                            row(1, 3, 2));
        }
    }

    @Test
    void namesAMemberOfACycle() {
        Rows links = Rows.of("id:Integer", "parent:Integer").add(1, 2).add(2, 3).add(3, 2);
        for (long memory : new long[] {0, 1 << 20}) {
            assertThatThrownBy(closure(links, memory)::run).hasMessageMatching(".*'[23]' is its own ancestor");
        }
    }
}
