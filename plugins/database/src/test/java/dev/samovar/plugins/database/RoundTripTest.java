package dev.samovar.plugins.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.testkit.Rows;
import dev.samovar.plugins.database.TestDatabase.Kind;
import dev.samovar.plugins.database.read.TableInput;
import dev.samovar.plugins.database.write.TableOutput;
import dev.samovar.plugins.database.write.Update;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Values come back as they were written, and the paths for many rows store what the path for one row does. */
class RoundTripTest {
    private static final String COLUMNS =
            "(id INT, words VARCHAR(40), whole BIGINT, amount DECIMAL(30, 12), rough DOUBLE PRECISION,"
                    + " rounded DECIMAL(30, 18), flag BOOLEAN, born DATE, seen $TIME, bytes $BYTES)";

    private static Rows awkwardRows(TestDatabase db) {
        Rows rows = Rows.of(
                "id:Integer",
                "words:String",
                "whole:Integer",
                "amount:BigNumber",
                "rough:Number",
                "rounded:Number",
                "flag:Boolean",
                "born:Date",
                "seen:Timestamp",
                "bytes:Binary");
        List<String> words = List.of("\\N", "NULL", "a\tb\nc\r", "\\", "\"{a,b}\"", "it's", " Zoë 🍵 ", "\\.", "?");
        Random random = new Random(7);
        for (int i = 0; i < 60; i++) {
            int year = i % 10 == 0 ? 1200 + i : 1890 + random.nextInt(200);
            Timestamp seen = Timestamp.valueOf(String.format(
                    Locale.ROOT, "%d-%02d-15 12:34:56.%s", year, 1 + i % 12, db.is(Kind.SQLITE) ? "789" : "789012"));
            double rough = i % 2 == 0
                    ? random.nextInt(200_000) / 100.0 - 1000
                    : random.nextDouble() * Math.pow(10, i % 12 - 4);
            rows.add(
                    i,
                    words.get(i % words.size()),
                    i == 0 ? Long.MIN_VALUE : random.nextLong(),
                    BigDecimal.valueOf(db.is(Kind.SQLITE) ? random.nextInt() : random.nextLong(), 12),
                    rough,
                    rough,
                    i % 2 == 0,
                    new Date(Timestamp.valueOf(year + "-03-01 00:00:00").getTime()),
                    seen,
                    new byte[] {0, '\\', (byte) i, -1});
        }
        return rows.add(60);
    }

    private static Rows read(TestDatabase db, String table) {
        return db.step(TableInput.class, "<sql>SELECT * FROM " + table + " ORDER BY id</sql>")
                .run()
                .output();
    }

    @OnEveryDatabase
    void valuesSurviveInAnyTimeZone(TestDatabase db) {
        TimeZone before = TimeZone.getDefault();
        try {
            for (String zone : List.of("Asia/Kolkata", "America/St_Johns")) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                org.h2.util.DateTimeUtils.resetCalendar();
                db.sql(
                        "DROP TABLE IF EXISTS many",
                        "DROP TABLE IF EXISTS single",
                        "CREATE TABLE many " + COLUMNS,
                        "CREATE TABLE single " + COLUMNS);
                Rows given = awkwardRows(db);

                db.step(TableOutput.class, "<table>many</table>").input(given).run();
                db.step(TableOutput.class, "<table>single</table>")
                        .input(given)
                        .batchSize(1)
                        .run();

                assertThat(db.rows("SELECT * FROM many ORDER BY id"))
                        .isEqualTo(db.rows("SELECT * FROM single ORDER BY id"));
                Rows back = read(db, "many");
                for (String field : List.of("words", "whole", "flag", "born", "seen", "bytes")) {
                    assertThat(back.column(field))
                            .as(field + " in " + zone)
                            .containsExactlyElementsOf(given.column(field));
                }
                assertThat(decimals(back.column("amount"))).isEqualTo(decimals(given.column("amount")));
                assertThat(decimals(back.column("rough"))).isEqualTo(decimals(given.column("rough")));
            }
        } finally {
            TimeZone.setDefault(before);
            org.h2.util.DateTimeUtils.resetCalendar();
        }
    }

    private static List<BigDecimal> decimals(List<Object> values) {
        return values.stream()
                .map(value -> value == null ? null : new BigDecimal(value.toString()).stripTrailingZeros())
                .toList();
    }

    @OnEveryDatabase
    void aNumberReachesADecimalColumnAsABoundDoubleDoes(TestDatabase db) throws SQLException {
        db.sql(
                "CREATE TABLE loaded (id INT, price DECIMAL(14, 2))",
                "CREATE TABLE plain (id INT, price DECIMAL(14, 2))");
        Rows rows = Rows.of("id:Integer", "price:Number");
        Random random = new Random(3);
        try (PreparedStatement insert = db.jdbc().prepareStatement("INSERT INTO plain VALUES (?, ?)")) {
            for (int i = 0; i < 100; i++) {
                double price = (random.nextInt(2_000_000) - 1_000_000) / Math.pow(10, i % 8 - 4);
                rows.add(i, price);
                insert.setInt(1, i);
                insert.setDouble(2, price);
                insert.executeUpdate();
            }
        }

        db.step(TableOutput.class, "<table>loaded</table>").input(rows).run();

        assertThat(db.rows("SELECT * FROM loaded ORDER BY id")).isEqualTo(db.rows("SELECT * FROM plain ORDER BY id"));
    }

    @OnEveryDatabase
    void everyTypeWorksAsAKeyForManyRowsAtOnce(TestDatabase db) {
        db.sql("CREATE TABLE t " + COLUMNS);
        Rows given = awkwardRows(db);
        db.step(TableOutput.class, "<table>t</table>").input(given).run();
        String keys = Stream.of("words", "whole", "amount", "rough", "flag", "born", "seen", "bytes")
                .map(column -> TestDatabase.key(column, "= ~NULL", column))
                .collect(Collectors.joining());

        var outcome = db.step(Update.class, "<lookup><table>t</table>" + keys + TestDatabase.values("id") + "</lookup>")
                .input(given)
                .withErrorHop()
                .run();

        assertThat(outcome.rejected()).isEmpty();
        assertThat(outcome.counters().get(Counter.UPDATED)).isZero();
    }

    @Test
    void aDateKeepsItsColumnsMicroseconds() throws Exception {
        try (TestDatabase db = TestDatabase.of(Kind.H2).attribute("SUPPORTS_TIMESTAMP_DATA_TYPE", "N")) {
            db.sql(
                    "CREATE TABLE a (id INT, seen $TIME)",
                    "CREATE TABLE b (id INT, seen $TIME)",
                    "INSERT INTO a VALUES (1, '2024-02-29 13:05:09'), (2, '1969-12-31 23:59:59.123456'), (3, NULL)");
            Rows read = read(db, "a");

            db.step(TableOutput.class, "<table>b</table><use_batch>Y</use_batch>")
                    .input(read)
                    .batchSize(2)
                    .run();

            assertThat(read.schema().field(1).type()).isEqualTo(ValueType.DATE);
            assertThat(db.rows("SELECT * FROM b")).isEqualTo(db.rows("SELECT * FROM a"));
        }
    }
}
