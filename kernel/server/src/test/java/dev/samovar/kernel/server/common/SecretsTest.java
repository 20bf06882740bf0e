package dev.samovar.kernel.server.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.XmlReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    @Test
    void masksWhatItHasLearnt() {
        Variables variables = new Variables(Map.of(
                "DB_PASSWORD",
                "hunter2",
                "X",
                Passwords.obfuscate("obscured", new Variables()),
                "KEY",
                "indirect",
                "HOST",
                "db1"));
        Secrets secrets = new Secrets();
        secrets.learn(variables);
        Secrets.settingsIn(XmlReader.parse("<job><connection><password>${KEY}</password></connection></job>"))
                .forEach(setting -> secrets.learnSetting(setting, variables));

        assertThat(secrets.mask("db1 [hunter2] obscured, indirect indirectly"))
                .isEqualTo("db1 [********] ********, ******** indirectly");
    }

    @Test
    void masksPasswordsInUrls() {
        assertThat(new Secrets().mask("sftp://ann:p@ss@host/in jdbc:x://h:5432/db?user=a&password=b%20c&ssl=true"))
                .isEqualTo("sftp://ann:********@host/in jdbc:x://h:5432/db?user=a&password=********&ssl=true");
    }

    @Test
    void tellsSecretNamesFromOthers() {
        assertThat(List.of("DB_PASSWORD", "db.pwd", "FTP_PASS", "apiKey", "clientSecret", "GITHUB_TOKEN"))
                .allMatch(Secrets::isSecretName);
        assertThat(List.of("pass_all_parameters", "PASSENGERS", "bypass", "PWD", "KEY_FIELD", "tokenizer"))
                .noneMatch(Secrets::isSecretName);
    }
}
