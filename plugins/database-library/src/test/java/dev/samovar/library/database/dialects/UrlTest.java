package dev.samovar.library.database.dialects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.library.database.Dialect;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UrlTest {
    private static String url(Dialect dialect, String host, String port, String database) {
        return dialect.url(new Dialect.Address(host, port, database, Map.of()));
    }

    @Test
    void buildsKettlesUrls() {
        assertThat(url(new H2Dialect(), "h", "9", "mem:a")).isEqualTo("jdbc:h2:mem:a");
        assertThat(url(new H2Dialect(), "h", "9", "a")).isEqualTo("jdbc:h2:tcp://h:9/a");
        assertThat(url(new MySqlDialect(), "h", "", "a")).isEqualTo("jdbc:mysql://h/a");
        assertThat(url(new SqlServerDialect(), "h", "9", "a")).isEqualTo("jdbc:jtds:sqlserver://h:9/a");
        assertThat(url(new SqlServerNativeDialect(), "h", "9", "a"))
                .isEqualTo("jdbc:sqlserver://h:9;databaseName=a;integratedSecurity=false");
        assertThat(url(new Db2Dialect(), "h", "9", "a")).isEqualTo("jdbc:db2://h:9/a");
        assertThat(url(new HypersonicDialect(), "", "", "a")).isEqualTo("jdbc:hsqldb:a");
    }

    @Test
    void tellsOraclesThreeFormsApart() {
        assertThat(url(new OracleDialect(), "h", "9", "sid")).isEqualTo("jdbc:oracle:thin:@h:9:sid");
        assertThat(url(new OracleDialect(), "h", "9", "/service")).isEqualTo("jdbc:oracle:thin:@h:9/service");
        assertThat(url(new OracleDialect(), "", "", "(DESCRIPTION=x)")).isEqualTo("jdbc:oracle:thin:@(DESCRIPTION=x)");
    }
}
