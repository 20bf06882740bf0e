package dev.samovar.plugins.database;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepOutcome;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.database.TestDatabase.Kind;
import dev.samovar.plugins.database.catalog.ColumnExists;
import dev.samovar.plugins.database.catalog.GetTableNames;
import dev.samovar.plugins.database.catalog.TableExists;
import dev.samovar.plugins.database.read.DatabaseJoin;
import dev.samovar.plugins.database.read.DynamicSqlRow;
import dev.samovar.plugins.database.read.TableInput;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Date;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class QueriesTest {
    private static TestDatabase filled(TestDatabase db) {
        return db.sql(
                "CREATE TABLE t (id INT, name VARCHAR(9))",
                "INSERT INTO t VALUES (1, 'one'), (2, 'two'), (3, 'it''s')");
    }

    private static StepRunner query(TestDatabase db, String sql, String settings, Rows values) {
        return db.step(TableInput.class, "<sql>" + sql + "</sql><lookup>Values</lookup>" + settings)
                .input("Values", values);
    }

    @OnEveryDatabase
    void runsOnceForEachRowUpToTheLimit(TestDatabase db) {
        var outcome = query(
                        filled(db),
                        "SELECT id AS n FROM t WHERE id > ? ORDER BY id",
                        "<execute_each_row>Y</execute_each_row><limit>2</limit>",
                        Rows.of("least:Integer").add(9).add(0).add(2))
                .run();

        assertThat(outcome.output().column("n")).containsExactlyElementsOf(row(1, 2, 3));
    }

    @OnEveryDatabase
    void bindsEachItemOfAList(TestDatabase db) {
        String sql = "SELECT name FROM t WHERE id IN (?) AND name != ? ORDER BY id";
        String list = "<lists><list><name>ids</name><type>Integer</type></list></lists>";

        var some = query(
                        filled(db),
                        sql,
                        list,
                        Rows.of("ids:String", "but:String").add("1, 2", "two").add("3", "two"))
                .run();
        var none = query(db, sql, list, Rows.of("ids:String", "but:String").add("", "two"))
                .run();

        assertThat(some.output().column("name")).containsExactly("one", "it's");
        assertThat(none.output().values()).isEmpty();
        assertThatThrownBy(query(
                        db,
                        sql.replace("IN", "NOT IN"),
                        list,
                        Rows.of("ids:String", "but:String").add("", "two"))::run)
                .hasMessageContaining("NOT IN");
    }

    @OnEveryDatabase
    void explainsMisusedPlaceholders(TestDatabase db) {
        assertThatThrownBy(query(
                        filled(db),
                        "SELECT * FROM ?",
                        "",
                        Rows.of("name:String").add("t"))::run)
                .hasMessageContaining("FROM ${TABLE}");
        assertThatThrownBy(query(
                        db,
                        "SELECT * FROM t WHERE id = ?",
                        "",
                        Rows.of("id:Integer").add(1).add(2))::run)
                .hasMessageContaining("has 1 placeholder (?) but gets 2 values")
                .hasMessageContaining("Execute for each row");
    }

    @OnEveryDatabase
    void joinsEachRowWithItsQuery(TestDatabase db) {
        String settings =
                "<sql>SELECT UPPER(name) AS loud FROM t WHERE id > ? ORDER BY id</sql><outer_join>Y</outer_join><rowlimit>2</rowlimit>"
                        + "<parameter><field><name>n</name></field></parameter>";

        var outcome = filled(db)
                .step(DatabaseJoin.class, settings)
                .input(Rows.of("n:Integer").add(7).add(0))
                .run();

        assertThat(outcome.output().values()).containsExactly(row(7, null), row(0, "ONE"), row(0, "TWO"));
    }

    @OnEveryDatabase
    void aBadDynamicQueryCostsOnlyItsRow(TestDatabase db) {
        String good = "SELECT name FROM t WHERE id = 2";

        var outcome = filled(db)
                .step(DynamicSqlRow.class, "<sql>SELECT name FROM t</sql><sql_fieldname>q</sql_fieldname>")
                .input(Rows.of("q:String")
                        .add("SELECT nope FROM t")
                        .add("SELECT id, name FROM t")
                        .add(good))
                .withErrorHop()
                .run();

        assertThat(outcome.output().values()).containsExactly(row(good, "two"));
        assertThat(outcome.rejected()).hasSize(2);
    }

    @Test
    void sqliteColumnsGetTheirDeclaredTypes() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.SQLITE)) {
            db.sql(
                    "CREATE TABLE t (price DECIMAL(9, 2), sold DATE, n INT)",
                    "INSERT INTO t VALUES (5, '2024-02-29', 1), (5.5, '2024-03-01 10:00:00', 'n/a')");

            assertThat(db.step(TableInput.class, "<sql>SELECT price, sold FROM t</sql>")
                            .run()
                            .output()
                            .values())
                    .containsExactly(
                            row(
                                    5.0,
                                    new Date(Timestamp.valueOf("2024-02-29 00:00:00")
                                            .getTime())),
                            row(
                                    5.5,
                                    new Date(Timestamp.valueOf("2024-03-01 10:00:00")
                                            .getTime())));
            assertThatThrownBy(db.step(TableInput.class, "<sql>SELECT n FROM t</sql>")::run)
                    .hasMessageContaining("holds 'n/a'");
        }
    }

    @Test
    void zeroDatesFollowConnectorOptions() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.MARIADB)
                .declaredAs("MYSQL")
                .attribute("EXTRA_OPTION_MYSQL.useCursorFetch", "true")) {
            db.sql(
                    "CREATE TABLE t (d DATE, s DATETIME)",
                    "INSERT INTO t VALUES ('0000-00-00', '0000-00-00 00:00:00'), (NULL, NULL)");
            Function<String, StepOutcome> read =
                    behaviour -> db.attribute("EXTRA_OPTION_MYSQL.zeroDateTimeBehavior", behaviour)
                            .step(TableInput.class, "<sql>SELECT * FROM t</sql>")
                            .run();

            assertThat(read.apply("convertToNull").output().values()).containsOnly(row(null, null));
            assertThat(read.apply("round").output().column("s"))
                    .containsExactly(Timestamp.valueOf("0001-01-01 00:00:00"), null);
            assertThatThrownBy(() -> read.apply("exception")).hasMessageContaining("zero date");
        }
    }

    @OnEveryDatabase
    void tellsWhatExists(TestDatabase db) {
        filled(db).sql("CREATE TABLE keyed (id INT PRIMARY KEY)");
        Rows names = Rows.of("name:String").add("t").add("id").add("t WHERE 1 = 1 --");

        assertThat(db.step(
                                TableExists.class,
                                "<tablenamefield>name</tablenamefield><resultfieldname>is</resultfieldname>")
                        .input(names)
                        .run()
                        .output()
                        .column("is"))
                .containsExactly(true, false, false);
        assertThat(db.step(
                                ColumnExists.class,
                                "<tablename>t</tablename><columnnamefield>name</columnnamefield><resultfieldname>is</resultfieldname>")
                        .input(names)
                        .run()
                        .output()
                        .column("is"))
                .containsExactly(false, true, false);
        String schema = db.is(Kind.H2) || db.is(Kind.POSTGRESQL) ? "public" : "";
        Rows tables = db.step(
                        GetTableNames.class,
                        "<schemaname>" + schema
                                + "</schemaname><includeTable>Y</includeTable><tablenamefieldname>name</tablenamefieldname>"
                                + "<sqlcreationfieldname>sql</sqlcreationfieldname>")
                .run()
                .output();
        assertThat(tables.column("name"))
                .map(name -> name.toString().toLowerCase(Locale.ROOT))
                .containsExactly("keyed", "t");
        db.sql("DROP TABLE keyed", tables.column("sql").get(0).toString(), "INSERT INTO keyed VALUES (1)");
        assertThatThrownBy(() -> db.sql("INSERT INTO keyed VALUES (1)")).hasCauseInstanceOf(SQLException.class);
    }
}
