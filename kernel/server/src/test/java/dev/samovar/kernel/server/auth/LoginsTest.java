package dev.samovar.kernel.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.kernel.server.common.TestClock;
import dev.samovar.kernel.server.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginsTest {
    @TempDir
    Path folder;

    private final TestClock clock = new TestClock();
    private Database database;

    @BeforeEach
    void open() {
        database = new Database(folder);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void readsKettlesPasswordFile() throws IOException {
        // As Notepad saves it, with the login that Kettle is shipped with.
        Path file = Files.writeString(
                folder.resolve("kettle.pwd"),
                "\uFEFF# users\r\ncluster: OBF:1v8w1uh21z7k1ym71z7i1ugo1v9q \r\nann: plain,viewer\r\nbob: MD5:5f4dcc3b5aa765d61d8327deb882cf99\r\nnobody:\r\n");
        Users users = new Users(database, KettleLogin.read(file));

        assertThat(users.list())
                .containsExactly(
                        new Identity("ann", Role.VIEWER),
                        new Identity("bob", Role.ADMIN),
                        new Identity("cluster", Role.ADMIN));
        Map.of("cluster", "cluster", "ann", "plain", "bob", "password").forEach((name, password) -> {
            assertThat(users.wasVerified(name, password)).isTrue();
            assertThat(users.wasVerified(name, password + "x")).isFalse();
        });
    }

    @Test
    void repeatedFailuresMeanEverLongerWaits() {
        Throttle throttle = new Throttle(clock);
        for (int i = 0; i < 5; i++) {
            throttle.check("here", "ann");
            throttle.failed("here", "ann");
        }

        assertThatThrownBy(() -> throttle.check("here", "ann")).hasMessageContaining("in 2 s");
        throttle.check("there", "ann");
        throttle.check("here", "bob");
        clock.advance(Duration.ofSeconds(2));
        throttle.check("here", "ann");
        throttle.failed("here", "ann");
        assertThatThrownBy(() -> throttle.check("here", "ann")).hasMessageContaining("in 4 s");
        IntStream.range(0, 30).forEach(i -> throttle.failed("here", "guess" + i));
        assertThatThrownBy(() -> throttle.check("here", "bob")).hasMessageContaining("Too many");
    }

    @Test
    void tokensAndSessionsExpire() {
        Users users = new Users(database, List.of(KettleLogin.of("ann", "secret")));
        Identity ann = users.find("ann").orElseThrow();
        String token = new Tokens(database, users, clock)
                .issue(ann, "ci", Role.VIEWER, clock.instant().plus(Duration.ofDays(1)))
                .secret();
        Logins logins = new Logins(users, new Tokens(database, users, clock), clock);
        String session = logins.openSession(ann);

        assertThat(logins.bySession(session)).contains(ann);
        clock.advance(Logins.SESSION_LENGTH);
        assertThat(logins.bySession(session)).isEmpty();
        assertThat(logins.byToken(token)).contains(new Identity("ann", Role.VIEWER));
        clock.advance(Duration.ofDays(1));
        assertThat(logins.byToken(token)).isEmpty();
    }
}
