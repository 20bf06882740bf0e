package dev.samovar.library.database.dialects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbLoginTest {
    @Test
    void translatesConnectorOptionsAndPassesUnknownOnesOn() {
        Properties options = new Properties();
        options.setProperty("useCursorFetch", "true");
        options.setProperty("somethingNew", "1");

        String url = MariaDbLogin.translate(
                "jdbc:mysql://db:3306/shop?serverTimezone=Europe%2FParis&defaultFetchSize=500", options);

        assertThat(url).isEqualTo("jdbc:mariadb://db:3306/shop");
        assertThat(options)
                .containsEntry("connectionTimeZone", "Europe/Paris")
                .containsEntry("somethingNew", "1")
                .doesNotContainKeys("useCursorFetch", "defaultFetchSize", "serverTimezone", "sslMode");
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:mysql://db/shop?useSSL=false, disable",
        "jdbc:mysql://db/shop?useSSL=true, trust",
        "jdbc:mysql://db/shop?useSSL=true&verifyServerCertificate=true, verify-ca",
        "jdbc:mysql://db/shop?sslMode=VERIFY_IDENTITY, verify-full",
        "jdbc:mariadb://db/shop?useSsl=true, verify-full",
        "jdbc:mariadb://db/shop?sslMode=verify-ca, verify-ca"
    })
    void neverWeakensTheEncryptionThatWasAskedFor(String url, String mode) {
        Properties options = new Properties();

        MariaDbLogin.translate(url, options);

        assertThat(options).containsEntry("sslMode", mode);
    }
}
