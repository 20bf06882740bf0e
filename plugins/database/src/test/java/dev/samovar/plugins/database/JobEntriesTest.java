package dev.samovar.plugins.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import dev.samovar.plugins.database.job.CheckConnections;
import dev.samovar.plugins.database.job.ColumnsExist;
import dev.samovar.plugins.database.job.EvaluateRowCount;
import dev.samovar.plugins.database.job.TableExistsEntry;
import dev.samovar.plugins.database.job.TruncateTables;
import dev.samovar.plugins.database.job.WaitForSql;
import java.util.List;

class JobEntriesTest {
    private static TestDatabase filled(TestDatabase db) {
        return db.sql("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1), (2)");
    }

    @OnEveryDatabase
    void aMissingTableIsFalseAndAMissingColumnAnError(TestDatabase db) {
        assertThat(filled(db)
                        .entry(TableExistsEntry.class, "<tablename>t</tablename>")
                        .run()
                        .result()
                        .success())
                .isTrue();
        Result noTable = db.entry(TableExistsEntry.class, "<tablename>u</tablename>")
                .run()
                .result();
        Result noColumn = db.entry(
                        ColumnsExist.class,
                        "<tablename>t</tablename><fields><field><name>ID</name></field><field><name>x</name></field></fields>")
                .run()
                .result();

        assertThat(List.of(noTable.success(), noTable.errors(), noColumn.success(), noColumn.errors()))
                .containsExactly(false, 0L, false, 1L);
    }

    @OnEveryDatabase
    void countsAQuerysRowsAndHandsThemOn(TestDatabase db) {
        String settings =
                "<is_custom_sql>Y</is_custom_sql><custom_sql>SELECT id FROM t</custom_sql><add_rows_result>Y</add_rows_result>"
                        + "<success_condition>rows_count_greater</success_condition>";

        Result result = filled(db)
                .entry(EvaluateRowCount.class, settings + "<limit>1</limit>")
                .run()
                .result();

        assertThat(result.success()).isTrue();
        assertThat(result.rows()).hasSize(2);
        assertThat(db.entry(EvaluateRowCount.class, settings + "<limit>2</limit>")
                        .run()
                        .result()
                        .success())
                .isFalse();
        assertThat(db.entry(WaitForSql.class, "<tablename>t</tablename><rows_count_value>2</rows_count_value>")
                        .run()
                        .result()
                        .success())
                .isTrue();
    }

    @OnEveryDatabase
    void truncatesWhatOneColumnRowsNameAndReportsTheRest(TestDatabase db) {
        Result names = Result.EMPTY.withRows(
                Rows.of("name:String").add("nowhere").add("t").toBatches(9));

        Result result = filled(db)
                .entry(TruncateTables.class, "<arg_from_previous>Y</arg_from_previous>")
                .previousResult(names)
                .run()
                .result();

        assertThat(result.errors()).isEqualTo(1);
        assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }

    @OnEveryDatabase
    void checksEveryConnection(TestDatabase db) {
        String list =
                "<connections><connection><name>gone</name></connection><connection><name>db</name></connection></connections>";

        var outcome =
                db.know(EntryRunner.of(CheckConnections.class).settings(list)).run();

        assertThat(outcome.result().errors()).isEqualTo(1);
        assertThat(outcome.log()).anyMatch(line -> line.contains("Opened the connection 'db'"));
    }
}
