package dev.samovar.plugins.transfers;

import static dev.samovar.api.testkit.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Fixture;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshTest {
    @TempDir
    Path remote;

    @TempDir
    Path local;

    @TempDir
    Path state;

    private org.apache.sshd.server.SshServer server;

    /** Prints its command line, and runs nothing. */
    private static final class Echo extends AbstractCommandSupport {
        Echo(String line) {
            super(line, null);
        }

        @Override
        public void run() {
            try {
                getOutputStream().write(getCommand().getBytes(UTF_8));
                getOutputStream().flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            onExit(0);
        }
    }

    @BeforeEach
    void start() throws IOException {
        server = org.apache.sshd.server.SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        server.setPasswordAuthenticator((user, password, session) -> password.equals("s3cret"));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(remote));
        server.setCommandFactory((channel, line) -> new Echo(line));
        server.start();
    }

    @AfterEach
    void stop() throws IOException {
        server.stop(true);
    }

    private <F extends Fixture<F>> F on(F runner, String settings) {
        return runner.folder(local)
                .variable("SAMOVAR_KNOWN_HOSTS", state.resolve("known_hosts").toString())
                .settings(settings + "<servername>127.0.0.1</servername><port>" + server.getPort()
                        + "</port><username>ada</username><password>s3cret</password>");
    }

    @Test
    void putsAndGetsNamesThatLookLikeWildcards() throws IOException {
        Files.writeString(local.resolve("a*.csv"), "star");
        Files.createDirectories(remote.resolve("in"));
        Files.writeString(remote.resolve("in/a*.csv"), "old");

        on(
                        EntryRunner.of(SftpPutEntry.class),
                        "<localdirectory>.</localdirectory><sftpdirectory>in</sftpdirectory><aftersftpput>delete</aftersftpput>")
                .run();
        on(
                        StepRunner.of(SftpPut.class),
                        "<inputIsStream>Y</inputIsStream><sourceFileFieldName>n</sourceFileFieldName><remoteFilenameFieldName>n</remoteFilenameFieldName>")
                .input(Rows.of("n:String").add("in/ab.csv"))
                .run();
        on(
                        EntryRunner.of(SftpGet.class),
                        "<sftpdirectory>in</sftpdirectory><wildcard>a\\*.*</wildcard><targetdirectory>got</targetdirectory><createtargetfolder>Y</createtargetfolder><remove>Y</remove>")
                .run();

        assertThat(local.resolve("got/a*.csv")).hasContent("star");
        assertThat(remote.resolve("in").toFile().list()).containsExactly("ab.csv");
    }

    @Test
    void runsACommandAndThenRefusesAChangedKey() {
        String settings =
                "<command>hello</command><stdOutFieldName>out</stdOutFieldName><stdErrFieldName>failed</stdErrFieldName>";
        assertThat(on(StepRunner.of(SshCommand.class), settings).run().output().values())
                .containsExactly(row("hello\n", false));

        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());

        assertThatThrownBy(on(StepRunner.of(SshCommand.class), settings)::run)
                .hasMessageContainingAll("has changed", "known_hosts");
    }

    @Test
    void aWrongPasswordIsNotShown() {
        assertThatThrownBy(
                        on(
                                EntryRunner.of(SftpGet.class),
                                "<password>wr0ng</password><targetdirectory>.</targetdirectory>")::run)
                .hasMessageContaining("refuses the login")
                .hasMessageNotContaining("wr0ng");
    }
}
