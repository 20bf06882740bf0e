package dev.samovar.plugins.sets.sort;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Collation;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SortRowsTest {
    private static String key(String name, String more) {
        return "<field><name>" + name + "</name>" + more
                + (more.contains("ascending") ? "" : "<ascending>Y</ascending>") + "</field>";
    }

    private static StepRunner sort(String keys, String more) {
        return StepRunner.of(SortRows.class).settings("<fields>" + keys + "</fields>" + more);
    }

    private static Rows names() {
        return Rows.of("name:String", "n:Integer")
                .add("b", 1)
                .add("A", 2)
                .add(null, 3)
                .add("a", 4)
                .add("B", 5)
                .add("", 6);
    }

    @Test
    void putsNullsFirstAndKeepsTheOrderOfTies() {
        Rows sorted = sort(key("name", "<case_sensitive>N</case_sensitive>"), "")
                .input(names())
                .run()
                .output();

        assertThat(sorted.column("n")).containsExactly(3L, 6L, 2L, 4L, 1L, 5L);
        assertThat(sorted.schema().sortKeys()).containsExactly(0);
        assertThat(sorted.schema().field(0).collation()).isEqualTo(Collation.IGNORE_CASE);
    }

    @Test
    void passesTheFirstRowOfEachKeyEvenFromDisk() {
        Rows sorted = sort(
                        key("name", "<ascending>N</ascending><case_sensitive>N</case_sensitive>"),
                        "<unique_rows>Y</unique_rows>")
                .input(names())
                .batchSize(1)
                .memoryLimit(0)
                .run()
                .output();

        assertThat(sorted.column("n")).containsExactly(1L, 2L, 3L);
    }

    @Test
    void sortsEachPresortedGroupByItselfAndClaimsNoOrder() {
        for (int batchSize : new int[] {1, 2, 100}) {
            Rows sorted = sort(key("g", "<presorted>Y</presorted>") + key("n", ""), "")
                    .input(Rows.of("g:String", "n:Integer")
                            .add("b", 2)
                            .add("b", 1)
                            .add("a", 9)
                            .add("a", 3)
                            .add("b", 0))
                    .batchSize(batchSize)
                    .run()
                    .output();

            assertThat(sorted.values())
                    .containsExactly(row("b", 1), row("b", 2), row("a", 3), row("a", 9), row("b", 0));
            assertThat(sorted.schema().sortKeys()).isEmpty();
        }
    }

    @Test
    void mergesMoreRunsThanItCanHoldAtOnce() {
        Rows rows = Rows.of("k:Integer", "n:Integer");
        List<List<Object>> expected = new ArrayList<>();
        for (int n = 0; n < 500; n++) {
            rows.add(n * 37 % 11, n);
            expected.add(row(n * 37 % 11, n));
        }
        expected.sort(Comparator.comparing(row -> (Long) row.get(0)));

        assertThat(sort(key("k", ""), "")
                        .input(rows)
                        .batchSize(2)
                        .memoryLimit(0)
                        .run()
                        .output()
                        .values())
                .isEqualTo(expected);
    }

    @Test
    void sortsByTheLocalesCollator() {
        Rows sorted = sort(
                        key("name", "<collator_enabled>Y</collator_enabled><collator_strength>0</collator_strength>"),
                        "")
                .input(Rows.of("name:String").add("f").add("É").add("e").add("D"))
                .run()
                .output();

        assertThat(sorted.column("name")).containsExactly("D", "É", "e", "f");
    }

    @Test
    void namesAMissingField() {
        assertThatThrownBy(sort(key("nme", ""), "").input(names())::run).hasMessageContaining("no field 'nme'");
    }
}
