package dev.samovar.plugins.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.TestDatabase.Kind;
import dev.samovar.plugins.database.read.TableInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsTest {
    private static StepRunner on(String connection) {
        return TestDatabase.withDialects(StepRunner.of(TableInput.class))
                .settings("<connection>c</connection><sql>SELECT 1 AS one</sql>")
                .connection("<connection><name>c</name>" + connection + "</connection>");
    }

    @Test
    void namesTheJarThatIsMissing() {
        assertThatThrownBy(on("<type>ORACLE</type><database>x</database>")::run)
                .hasMessageContaining("ojdbc11.jar")
                .hasMessageContaining("lib folder");
    }

    @Test
    void namesAnUndefinedVariableAndAnUnknownType() {
        assertThatThrownBy(on("<type>H2</type><database>mem:${WHERE}</database>")::run)
                .hasMessageContaining("WHERE is not defined");
        assertThatThrownBy(on("<type>CACHE</type>")::run)
                .hasMessageContaining("type CACHE")
                .hasMessageContaining("GENERIC");
    }

    @Test
    void aJndiNameSpeaksTheDialectOfItsUrl(@TempDir Path folder) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("simple-jndi")).resolve("jdbc.properties"),
                "shop/driver=org.h2.Driver \r\nshop/url=jdbc:h2:mem:\r\n");
        String jndi = "<type>ORACLE</type><access>JNDI</access><database>";

        assertThat(on(jndi + "shop</database>").folder(folder).run().output().column("one"))
                .containsExactly(1L);
        assertThatThrownBy(on(jndi + "other</database>").folder(folder)::run)
                .hasMessageContaining("has no other/url in");
    }

    @Test
    void aGenericConnectionLoadsTheDriverThatItNames() {
        String generic =
                "<type>GENERIC</type><attributes><attribute><code>CUSTOM_URL</code><attribute>%s</attribute></attribute>"
                        + "<attribute><code>CUSTOM_DRIVER_CLASS</code><attribute>%s</attribute></attribute></attributes>";

        assertThat(on(generic.formatted("jdbc:h2:mem:", "org.h2.Driver"))
                        .run()
                        .output()
                        .column("one"))
                .containsExactly(1L);
        assertThatThrownBy(on(generic.formatted("jdbc:rare:db", "com.rare.Driver"))::run)
                .hasMessageContaining("needs the JDBC driver com.rare.Driver");
    }

    @Test
    void noMessageHoldsAPassword() {
        assertThatThrownBy(on("<type>H2</type><database>mem:a;PASSWORD=s3cret;BROKEN</database>")::run)
                .hasMessageContaining("Cannot open the connection 'c'")
                .hasMessageNotContaining("s3cret")
                .hasNoCause();
    }

    /** Uses a connection, gives it back, and reports on the next one that it gets. */
    public record Borrower(
            @Setting("connection") String connection,
            @Setting("dirty") String dirty,
            @Setting("report") String report) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            List<Batch> reports = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                try (Database database = Database.openSeparately(context, connection)) {
                    reports.addAll(database.query(report).toList());
                    database.executeScript(dirty);
                    database.begin();
                    database.execute("INSERT INTO t VALUES (1)");
                }
            }
            return previous.withRows(reports);
        }
    }

    @OnEveryDatabase
    void aConnectionComesBackAsNew(TestDatabase db) {
        db.sql("CREATE TABLE t (id INT)");
        String dirty = "CREATE " + (db.is(Kind.H2) ? "LOCAL " : "") + "TEMPORARY TABLE scratch (id INT);"
                + switch (db.kind) {
                    case POSTGRESQL -> "SET TIME ZONE 'Asia/Tokyo'; SET search_path = public, pg_catalog";
                    case MARIADB -> "SET @x = 1, sql_mode = 'ANSI', time_zone = '+09:00'";
                    default -> "SELECT 1";
                };
        // With the server's number for the session, to show that it is the same one.
        String report = "SELECT COUNT(*)"
                + switch (db.kind) {
                    case POSTGRESQL ->
                        ", pg_backend_pid(), current_setting('TimeZone'), current_setting('search_path'), current_setting('extra_float_digits')";
                    case MARIADB -> ", CONNECTION_ID(), CAST(@x AS CHAR), @@sql_mode, @@time_zone";
                    default -> "";
                }
                + " FROM t";

        List<Row> reports = db.entry(Borrower.class, "<dirty>" + dirty + "</dirty><report>" + report + "</report>")
                .run()
                .result()
                .rows();

        assertThat(reports.get(1).values()).isEqualTo(reports.get(0).values());
    }
}
