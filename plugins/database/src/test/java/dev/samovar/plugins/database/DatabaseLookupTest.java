package dev.samovar.plugins.database;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.database.TestDatabase.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.database.read.DatabaseLookup;
import java.util.List;

class DatabaseLookupTest {
    private static final String NAME = "<value><name>name</name><rename>found</rename><default>none</default></value>";

    private static StepRunner lookup(TestDatabase db, String settings, String lookup) {
        db.sql(
                "DROP TABLE IF EXISTS t",
                "CREATE TABLE t (id INT, name VARCHAR(9))",
                "INSERT INTO t VALUES (1, 'one'), (2, 'two'), (2, 'zwei'), (5, NULL)");
        return db.step(DatabaseLookup.class, settings + "<lookup><table>t</table>" + lookup + NAME + "</lookup>")
                .input(Rows.of("n:String")
                        .add("1")
                        .add("2")
                        .add("3")
                        .add("5")
                        .add("1")
                        .add((Object) null));
    }

    @OnEveryDatabase
    void takesTheFirstRowInOrderAndTheDefaultOnlyForAMiss(TestDatabase db) {
        for (String cache : List.of(
                "",
                "<cache>Y</cache><cache_size>2</cache_size>",
                "<cache>Y</cache><cache_load_all>Y</cache_load_all>")) {
            for (int batchSize : new int[] {1, 99}) {
                var outcome = lookup(db, cache, key("id", "=", "n") + "<orderby>found DESC</orderby>")
                        .batchSize(batchSize)
                        .run();

                assertThat(outcome.output().column("found"))
                        .containsExactly("one", "zwei", "none", null, "one", "none");
            }
        }
    }

    @OnEveryDatabase
    void aLoadedTableAnswersRangesAsTheDatabaseDoes(TestDatabase db) {
        String range =
                key("id", "<", "n") + "<orderby>id DESC, name</orderby><eat_row_on_failure>Y</eat_row_on_failure>";

        for (String cache : List.of("", "<cache>Y</cache><cache_load_all>Y</cache_load_all>")) {
            assertThat(lookup(db, cache, range).run().output().values())
                    .containsExactly(row("2", "one"), row("3", "two"), row("5", "two"));
        }
    }

    @OnEveryDatabase
    void missesAndAmbiguousKeysGoDownAnErrorHop(TestDatabase db) {
        var outcome = lookup(db, "", key("id", "=", "n") + "<fail_on_multiple>Y</fail_on_multiple>")
                .withErrorHop()
                .run();

        assertThat(outcome.output().column("n")).containsExactly("1", "5", "1");
        assertThat(outcome.rejected())
                .extracting(bad -> bad.reason().code())
                .containsExactly("DBLOOKUPD001", "DBL001", "DBL001");
    }

    @OnEveryDatabase
    void aWrongColumnIsNamedWithThoseThereAre(TestDatabase db) {
        assertThatThrownBy(lookup(db, "", key("nope", "=", "n"))::run)
                .message()
                .containsIgnoringCase("no column 'nope'. Its columns are: id, name");
    }
}
