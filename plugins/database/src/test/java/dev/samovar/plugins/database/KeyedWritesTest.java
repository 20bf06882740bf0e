package dev.samovar.plugins.database;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.database.TestDatabase.key;
import static dev.samovar.plugins.database.TestDatabase.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepOutcome;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.database.write.CombinationLookup;
import dev.samovar.plugins.database.write.Delete;
import dev.samovar.plugins.database.write.DimensionLookup;
import dev.samovar.plugins.database.write.InsertOrUpdate;
import dev.samovar.plugins.database.write.SynchronizeAfterMerge;
import dev.samovar.plugins.database.write.Update;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The steps that change a table by key give, for whole batches, what they give when fed one row at a time. */
class KeyedWritesTest {
    /** Keys repeat, differ only in case or trailing space, and are sometimes null. */
    private static Rows churn() {
        Rows rows = Rows.of("code:String", "n:Integer", "amount:Integer", "city:String", "op:String", "changed:Date");
        Random random = new Random(11);
        for (int i = 0; i < 160; i++) {
            String code = List.of("a", "A", "a ", "é", "e").get(random.nextInt(30) < 5 ? random.nextInt(5) : 0)
                    + random.nextInt(25);
            rows.add(
                    i % 41 == 0 ? null : i % 13 == 0 ? code + " " : code,
                    random.nextInt(30),
                    i % 37 == 36 ? -1 : random.nextInt(3),
                    "c" + random.nextInt(2),
                    List.of("new", "changed", "changed", "deleted", "identical").get(random.nextInt(5)),
                    new Date(1_700_000_000_000L + i * 86_400_000L));
        }
        return rows;
    }

    private static void assertSameAsRowByRow(
            TestDatabase db, Class<? extends StepDefinition> step, String settings, String columns, String query) {
        List<List<Object>> results = new ArrayList<>();
        for (int batchSize : new int[] {1, 70}) {
            db.sql(
                    "DROP TABLE IF EXISTS t",
                    "CREATE TABLE t (" + columns
                            + ", code VARCHAR(9), n INT, amount INT CHECK (amount >= 0), city VARCHAR(9))");
            if (step == Update.class || step == Delete.class) {
                db.sql("INSERT INTO t (code, n, amount) VALUES (NULL, 0, 7), "
                        + IntStream.range(0, 20)
                                .mapToObj(i -> "('a" + i + "', " + i + ", 7)")
                                .collect(Collectors.joining(", ")));
            }
            var outcome = db.step(step, settings + "<commit>50</commit>")
                    .input(churn())
                    .batchSize(batchSize)
                    .withErrorHop()
                    .run();
            assertThat(outcome.counters().get(Counter.OUTPUT)
                            + outcome.counters().get(Counter.UPDATED))
                    .isPositive();
            results.add(List.of(
                    db.rows(query),
                    outcome.output().values(),
                    outcome.rejected().stream().map(StepOutcome.Rejected::row).toList(),
                    outcome.counters().get(Counter.OUTPUT),
                    outcome.counters().get(Counter.UPDATED)));
        }
        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    private static void assertSameAsRowByRow(
            TestDatabase db, Class<? extends StepDefinition> step, String settings, String lookup) {
        // The order of the keys shows that rows were inserted in order. A rollback leaves gaps between them.
        assertSameAsRowByRow(
                db,
                step,
                settings + "<lookup><table>t</table>" + lookup + "</lookup>",
                "id $ID",
                "SELECT code, n, amount, city FROM t ORDER BY id");
    }

    @OnEveryDatabase
    void insertOrUpdate(TestDatabase db) {
        String all = values("code", "n", "amount", "city");
        for (String keys : List.of(
                key("code", "=", "code"),
                key("code", "= ~NULL", "code"),
                key("n", "=", "n") + key("city", "=", "city"))) {
            assertSameAsRowByRow(db, InsertOrUpdate.class, "", keys + all);
        }
        // Here an update moves the row to another key.
        assertSameAsRowByRow(db, InsertOrUpdate.class, "", key("amount", "=", "n") + all);
    }

    @OnEveryDatabase
    void update(TestDatabase db) {
        assertSameAsRowByRow(db, Update.class, "", key("code", "= ~NULL", "code") + values("amount"));
        assertSameAsRowByRow(db, Update.class, "<skip_lookup>Y</skip_lookup>", key("n", "=", "n") + values("amount"));
        assertSameAsRowByRow(
                db, Update.class, "<skip_lookup>Y</skip_lookup>", key("n", "<", "n") + values("amount", "code"));
    }

    @OnEveryDatabase
    void delete(TestDatabase db) {
        assertSameAsRowByRow(db, Delete.class, "", key("code", "=", "code") + key("n", "=", "n"));
    }

    @OnEveryDatabase
    void synchronize(TestDatabase db) {
        String operations = "<operation_order_field>op</operation_order_field><order_insert>new</order_insert>"
                + "<order_update>changed</order_update><order_delete>deleted</order_delete>";
        assertSameAsRowByRow(
                db, SynchronizeAfterMerge.class, operations, key("n", "=", "n") + values("code", "n", "amount"));
        assertSameAsRowByRow(
                db,
                SynchronizeAfterMerge.class,
                operations + "<perform_lookup>Y</perform_lookup>",
                key("n", "=", "n") + values("n", "amount"));
    }

    @OnEveryDatabase
    void combinations(TestDatabase db) {
        String settings =
                "<table>t</table><fields><key><name>code</name><lookup>code</lookup></key><key><name>amount</name><lookup>amount</lookup></key>"
                        + "<return><name>id</name></return></fields>";
        for (String cache : List.of("-1", "5")) {
            assertSameAsRowByRow(
                    db,
                    CombinationLookup.class,
                    settings + "<cache_size>" + cache + "</cache_size>",
                    "id INT PRIMARY KEY",
                    "SELECT * FROM t ORDER BY id");
        }
    }

    private static String dimension(String keySource, boolean updates, String more) {
        return "<table>t</table><update>" + (updates ? "Y" : "N")
                + "</update><fields><key><name>n</name><lookup>n</lookup></key>"
                + "<date><name>changed</name><from>since</from><to>till</to></date>"
                + "<field><name>city</name><lookup>city</lookup><update>Insert</update></field>" + more
                + "<return><name>id</name><version>version</version><creation_method>" + keySource
                + "</creation_method></return></fields>";
    }

    @OnEveryDatabase
    void dimensionVersions(TestDatabase db) {
        String more = "<field><name>code</name><lookup>code</lookup><update>Punch through</update></field>"
                + "<field><name>amount</name><lookup>amount</lookup><update>Update</update></field>"
                + "<field><lookup>latest</lookup><update>LastVersion</update></field>";
        assertSameAsRowByRow(
                db,
                DimensionLookup.class,
                dimension("tablemax", true, more),
                "id INT PRIMARY KEY, version INT, since $TIME, till $TIME, latest BOOLEAN",
                "SELECT * FROM t ORDER BY id");
    }

    @OnEveryDatabase
    void aDimensionFindsTheVersionOfEachDate(TestDatabase db) {
        db.sql("CREATE TABLE t (id $ID, version INT, since $TIME, till $TIME, n INT, city VARCHAR(9))");
        Date june = Timestamp.valueOf("2024-06-01 00:00:00");
        Date before = new Date(june.getTime() - 1);
        Rows moves = Rows.of("n:Integer", "city:String", "changed:Date")
                .add(1, "Oslo", before)
                .add(1, "Rome", june)
                .add(1, "Rome", june);
        List<Object> keys = db.step(DimensionLookup.class, dimension("autoinc", true, ""))
                .input(moves)
                .run()
                .output()
                .column("id");
        long unknown =
                Long.parseLong(db.rows("SELECT id FROM t WHERE n IS NULL").get(0));

        for (String cache : List.of("", "<cache_size>0</cache_size>", "<preload_cache>Y</preload_cache>")) {
            Rows found = db.step(DimensionLookup.class, dimension("autoinc", false, "") + cache)
                    .input(Rows.of("n:Integer", "changed:Date")
                            .add(1, before)
                            .add(1, june)
                            .add(2, june)
                            .add(3, june))
                    .run()
                    .output();

            assertThat(found.column("id"))
                    .containsExactly(keys.get(0), keys.get(2), unknown, unknown)
                    .doesNotContainSequence(keys.get(0), keys.get(0));
            assertThat(found.column("city")).containsExactly("Oslo", "Rome", null, null);
        }
    }

    @OnEveryDatabase
    void aLaterRowSeesWhatAnEarlierOneInItsBatchWrote(TestDatabase db) {
        db.sql("CREATE TABLE t (n INT PRIMARY KEY, city VARCHAR(9))", "INSERT INTO t VALUES (1, 'Oslo')");
        Rows rows = Rows.of("n:Integer", "city:String")
                .add(1, "Rome")
                .add(2, "Bern")
                .add(1, "Oslo")
                .add(2, "Graz")
                .add(2, "Graz");

        var outcome = db.step(
                        InsertOrUpdate.class,
                        "<lookup><table>t</table>" + key("n", "=", "n") + values("n", "city") + "</lookup>")
                .input(rows)
                .run();

        assertThat(db.rows("SELECT * FROM t ORDER BY n")).containsExactly("1|Oslo", "2|Graz");
        assertThat(row(
                        outcome.counters().get(Counter.OUTPUT),
                        outcome.counters().get(Counter.UPDATED)))
                .isEqualTo(row(1, 3));
    }

    @OnEveryDatabase
    void aMissingKeyStopsAnUpdateAtItsRow(TestDatabase db) {
        db.sql("CREATE TABLE t (n INT, city VARCHAR(9))", "INSERT INTO t (n) VALUES (1), (3)");
        Rows rows = Rows.of("n:Integer", "city:String")
                .add(1, "Rome")
                .add(2, "Bern")
                .add(3, "Oslo");

        assertThatThrownBy(db.step(
                                Update.class,
                                "<lookup><table>t</table>" + key("n", "=", "n") + values("city") + "</lookup>")
                        .input(rows)::run)
                .hasMessage("Row 2: The table t has no row for the key n = 2");

        assertThat(db.rows("SELECT * FROM t ORDER BY n")).containsExactly("1|Rome", "3|null");
    }

    @Test
    void aDeleteWithoutKeysIsRefused() {
        assertThatThrownBy(StepRunner.of(Delete.class).settings("<lookup><table>t</table></lookup>")::run)
                .hasMessageContaining("at least one key");
    }
}
