package dev.samovar.plugins.database;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Counter;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.database.TestDatabase.Kind;
import dev.samovar.plugins.database.write.PostgresBulkLoader;
import dev.samovar.plugins.database.write.TableOutput;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableOutputTest {
    private static Rows numbers(int count, int... repeatedAt) {
        Rows rows = Rows.of("id:Integer");
        IntStream.rangeClosed(1, count)
                .forEach(i -> rows.add(Arrays.stream(repeatedAt).anyMatch(at -> at == i) ? 1 : i));
        return rows;
    }

    private static StepRunner load(TestDatabase db, String settings) {
        return db.step(TableOutput.class, "<table>t</table>" + settings);
    }

    @OnEveryDatabase
    void aFailureKeepsExactlyTheEarlierCommits(TestDatabase db) {
        for (String batchMode : List.of("Y", "N")) {
            db.sql("DROP TABLE IF EXISTS t", "CREATE TABLE t (id INT PRIMARY KEY)");

            assertThatThrownBy(load(db, "<commit>100</commit><use_batch>" + batchMode + "</use_batch>")
                            .input(numbers(900, 777))
                            .batchSize(330)::run)
                    .hasMessageStartingWith("Row 777: Cannot insert into t: ");

            assertThat(db.rows("SELECT COUNT(*), MAX(id) FROM t")).containsExactly("700|700");
        }
    }

    @OnEveryDatabase
    void anErrorHopGetsOnlyTheBadRows(TestDatabase db) {
        db.sql("CREATE TABLE t (id INT PRIMARY KEY)");

        var outcome = load(db, "<commit>250</commit><use_batch>Y</use_batch>")
                .input(numbers(600, 2, 250, 251, 600))
                .withErrorHop()
                .run();

        assertThat(outcome.rejected())
                .hasSize(4)
                .allMatch(bad -> bad.reason().code().equals("TOP001"));
        assertThat(outcome.output().column("id")).hasSize(596).doesNotHaveDuplicates();
        assertThat(outcome.counters().get(Counter.OUTPUT)).isEqualTo(596);
        assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("596");
    }

    @OnEveryDatabase
    void ignoringErrorsDoesNotHideAMissingTable(TestDatabase db) {
        assertThatThrownBy(load(db, "<commit>10</commit><ignore_errors>Y</ignore_errors>")
                        .input(numbers(9))::run)
                .hasMessageStartingWith("Cannot insert into t");
    }

    @OnEveryDatabase
    void aFailedLoadUndoesItsTruncation(TestDatabase db) {
        // Under its own type, MariaDB truncates for good, as in Kettle.
        (db.is(Kind.MARIADB) ? db.declaredAs("MYSQL") : db)
                .sql("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (42)");
        String settings = "<commit>100</commit><truncate>Y</truncate>";

        assertThatThrownBy(load(db, settings).input(numbers(20, 10))::run).hasMessageContaining("Row 10");
        assertThat(db.rows("SELECT id FROM t")).containsExactly("42");

        load(db, settings).input(numbers(0)).run();
        assertThat(db.rows("SELECT id FROM t")).isEmpty();
    }

    @OnEveryDatabase
    void addsTheGeneratedKeys(TestDatabase db) {
        db.sql("CREATE TABLE t (k $ID, id INT)");

        var outcome = load(db, "<commit>4</commit><return_keys>Y</return_keys><return_field>k</return_field>")
                .input(numbers(6))
                .run();

        assertThat(outcome.output().column("k")).containsExactlyElementsOf(row(1, 2, 3, 4, 5, 6));
    }

    @OnEveryDatabase
    void namesAreQuotedAndMatchedInAnyCase(TestDatabase db) {
        String quote = db.is(Kind.MARIADB) ? "`" : "\"";
        db.sql("CREATE TABLE 'My orders' ('order' INT, 'Unit price' INT, plain INT)".replace("'", quote));

        db.step(TableOutput.class, "<table>My orders</table>")
                .input(Rows.of("ORDER:Integer", "Unit price:Integer", "PLAIN:Integer")
                        .add(1, 2, 3))
                .run();

        assertThat(db.rows("SELECT * FROM " + quote + "My orders" + quote)).containsExactly("1|2|3");
    }

    @OnEveryDatabase
    void aTableNameFromARowStaysAName(TestDatabase db) {
        db.sql("CREATE TABLE t (id INT)", "CREATE TABLE u (id INT)");
        String settings = "<tablename_in_field>Y</tablename_in_field><tablename_field>tab</tablename_field>";
        db.step(TableOutput.class, settings)
                .input(Rows.of("id:Integer", "tab:String")
                        .add(1, "t")
                        .add(2, "u")
                        .add(3, "t"))
                .run();

        for (String name : List.of("t (id) VALUES (9) --", "\"t\" (id) VALUES (9) --", "`t` (id) VALUES (9) -- `")) {
            assertThatThrownBy(db.step(TableOutput.class, settings)
                            .input(Rows.of("id:Integer", "tab:String").add(4, name))::run)
                    .hasMessageContaining("Cannot insert into");
        }

        assertThat(db.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "3");
        assertThat(db.rows("SELECT id FROM u")).containsExactly("2");
    }

    @Test
    void aTableWithoutTransactionsGetsNoRowTwice() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.MARIADB)) {
            db.sql("CREATE TABLE t (id INT CHECK (id <> 7)) ENGINE=MyISAM");

            var outcome = load(db, "<commit>100</commit>")
                    .input(numbers(20))
                    .withErrorHop()
                    .run();

            assertThat(outcome.rejected()).hasSize(1);
            assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("19");
        }
    }

    @Test
    void viewsAndRulesWorkAsWithInsert() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.POSTGRESQL)) {
            db.sql(
                    "CREATE TABLE kept (id INT)",
                    "CREATE TABLE t (id INT)",
                    "CREATE VIEW v AS SELECT * FROM kept",
                    "CREATE RULE divert AS ON INSERT TO t DO INSTEAD INSERT INTO kept VALUES (NEW.id)");

            load(db, "").input(numbers(10)).run();
            db.step(TableOutput.class, "<table>v</table>").input(numbers(10)).run();

            assertThat(db.rows("SELECT (SELECT COUNT(*) FROM t), COUNT(*) FROM kept"))
                    .containsExactly("0|20");
        }
    }

    @Test
    void aConnectionThatIsCutLeavesOnlyCommittedRows() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.POSTGRESQL)) {
            db.sql(
                    "CREATE FUNCTION cut(n INT) RETURNS BOOLEAN LANGUAGE sql AS 'SELECT n <> 450 OR pg_terminate_backend(pg_backend_pid())'",
                    "CREATE TABLE t (id INT CHECK (cut(id)))");

            assertThatThrownBy(load(db, "<commit>300</commit>")
                            .input(numbers(900))
                            .batchSize(100)
                            .withErrorHop()::run)
                    .hasMessageContaining("the connection 'db' was lost");

            assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("300");
        }
    }

    @Test
    void theBulkLoaderLetsTheServerReadTextsAndLoadsAllOrNothing() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.POSTGRESQL)) {
            db.sql("CREATE TABLE t (n INT, note TEXT, day DATE)");
            String settings =
                    "<table>t</table><load_action>TRUNCATE</load_action><mapping><stream_name>n</stream_name><field_name>digits</field_name></mapping>"
                            + "<mapping><stream_name>note</stream_name></mapping><mapping><stream_name>day</stream_name></mapping>";
            Date day = Timestamp.valueOf("2024-02-01 00:00:00");
            Rows rows = Rows.of("digits:String", "note:String", "day:Date:dd/MM/yyyy")
                    .add("7", "a;\"b\"\t\\N", day)
                    .add("8", "", null);

            db.step(PostgresBulkLoader.class, settings).input(rows).run();
            assertThatThrownBy(db.step(PostgresBulkLoader.class, settings)
                            .input(rows.add("x", null, null))
                            .batchSize(1)::run)
                    .hasMessageContaining("\"x\"");

            assertThat(db.rows("SELECT * FROM t ORDER BY n")).containsExactly("7|a;\"b\"\t\\N|2024-02-01", "8||null");
        }
    }
}
