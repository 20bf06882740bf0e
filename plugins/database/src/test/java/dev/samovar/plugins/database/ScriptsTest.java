package dev.samovar.plugins.database;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.database.TestDatabase.Kind;
import dev.samovar.plugins.database.job.SqlEntry;
import dev.samovar.plugins.database.script.CallProcedure;
import dev.samovar.plugins.database.script.ExecuteRowSql;
import dev.samovar.plugins.database.script.ExecuteSql;
import dev.samovar.plugins.database.script.SqlFileOutput;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptsTest {
    private static final String EACH_ROW =
            "<execute_each_row>Y</execute_each_row><arguments><argument><name>v</name></argument></arguments>";

    @OnEveryDatabase
    void aScriptCountsItsRows(TestDatabase db) {
        String script =
                "CREATE TABLE t (v VARCHAR(9)); -- it's; fine\nINSERT INTO t VALUES ('a;'), ('b'); UPDATE t SET v = 'c' WHERE v = 'b'; SELECT * FROM t";

        var outcome = db.step(
                        ExecuteSql.class,
                        "<sql>" + script
                                + "</sql><insert_field>i</insert_field><update_field>u</update_field><read_field>r</read_field>")
                .run();

        assertThat(outcome.output().values()).containsExactly(row(1, 2, 2));
        assertThat(db.rows("SELECT v FROM t ORDER BY v")).containsExactly("a;", "c");
    }

    @OnEveryDatabase
    void aQuotedArgumentStaysText(TestDatabase db) {
        List<String> texts =
                List.of("O'Brien", "x'); DELETE FROM t; --", "ends in \\", "\\'); DELETE FROM t; -- ", "two\nlines?");
        Rows rows = Rows.of("v:String");
        texts.forEach(rows::add);

        for (String form : List.of(
                "('?')</sql>", "(?)</sql><quoteString>Y</quoteString>", "(?)</sql><set_params>Y</set_params>")) {
            db.sql("DROP TABLE IF EXISTS t", "CREATE TABLE t (id $ID, v VARCHAR(40))");
            db.step(ExecuteSql.class, EACH_ROW + "<sql>INSERT INTO t (v) VALUES " + form)
                    .input(rows)
                    .run();

            assertThat(db.rows("SELECT v FROM t ORDER BY id")).as(form).isEqualTo(texts);
        }
    }

    @OnEveryDatabase
    void aRefusedStatementDoesNotSpoilItsTransaction(TestDatabase db) {
        db.sql("CREATE TABLE t (id INT PRIMARY KEY)");
        Rows rows = Rows.of("v:String")
                .add("INSERT INTO t VALUES (1)")
                .add("INSERT INTO t VALUES (1)")
                .add("INSERT INTO t VALUES (2)");

        var outcome = db.step(ExecuteRowSql.class, "<sql_field>v</sql_field><commit>10</commit>")
                .input(rows)
                .withErrorHop()
                .run();

        assertThat(outcome.rejected()).hasSize(1);
        assertThat(db.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
    }

    @OnEveryDatabase
    void aWrittenScriptLoadsTheSameRows(TestDatabase db, @TempDir Path folder) {
        String settings =
                "<table>t</table><create>Y</create><startnewline>Y</startnewline><file><name>load</name><extention>sql</extention></file>";
        Rows rows = Rows.of("order:Integer:#,##0", "note:String", "price:Number:0.0")
                .add(1234, "it's\n\\;", 2.25)
                .add(null, null, null);

        db.step(SqlFileOutput.class, settings).folder(folder).input(rows).run();
        db.entry(SqlEntry.class, "<sqlfromfile>T</sqlfromfile><sqlfilename>load.sql</sqlfilename>")
                .folder(folder)
                .run();

        assertThat(db.rows("SELECT * FROM t")).containsExactly("1234|it's\n\\;|2.25", "null|null|null");
    }

    @OnEveryDatabase
    void callsAFunction(TestDatabase db) {
        switch (db.kind) {
            case H2 -> db.sql("CREATE ALIAS twice FOR '" + ScriptsTest.Functions.class.getName() + ".twice'");
            case POSTGRESQL -> db.sql("CREATE FUNCTION twice(n BIGINT) RETURNS BIGINT LANGUAGE sql AS 'SELECT 2 * n'");
            case MARIADB -> db.sql("CREATE FUNCTION twice(n BIGINT) RETURNS BIGINT RETURN 2 * n");
            case SQLITE -> {}
        }
        StepRunner call = db.step(
                        CallProcedure.class,
                        "<procedure>twice</procedure><lookup><arg><name>n</name><direction>IN</direction></arg></lookup>"
                                + "<result><name>r</name><type>Integer</type></result>")
                .input(Rows.of("n:Integer").add(4).add((Object) null));

        if (db.is(Kind.SQLITE)) {
            assertThatThrownBy(call::run).hasMessageContaining("Cannot call the procedure twice");
        } else {
            assertThat(call.run().output().values()).containsExactly(row(4, 8), row(null, null));
        }
    }

    public static final class Functions {
        private Functions() {}

        public static Long twice(Long n) {
            return n == null ? null : Long.valueOf(2 * n);
        }
    }

    @Test
    void aProcedureGivesValuesBackThroughItsArguments() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.MARIADB)) {
            db.sql(
                    "CREATE PROCEDURE grow(INOUT n BIGINT, OUT said VARCHAR(9)) BEGIN SELECT 1; SET n = n + 1, said = 'grown'; END");
            String arguments =
                    "<arg><name>n</name><direction>INOUT</direction></arg><arg><name>said</name><direction>OUT</direction><type>String</type></arg>";

            var outcome = db.step(CallProcedure.class, "<procedure>grow</procedure><lookup>" + arguments + "</lookup>")
                    .input(Rows.of("n:Integer").add(4))
                    .run();

            assertThat(outcome.output().values()).containsExactly(row(5, "grown"));
        }
    }
}
