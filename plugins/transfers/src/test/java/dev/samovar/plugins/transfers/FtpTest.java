package dev.samovar.plugins.transfers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FtpTest {
    @TempDir
    Path remote;

    @TempDir
    Path local;

    private org.apache.ftpserver.FtpServer server;
    private int port;

    /** Sends half of a file whose name says so, and then reports a failure. */
    private static final class CutOff extends DefaultFtplet {
        @Override
        public FtpletResult onDownloadStart(FtpSession session, FtpRequest request) throws FtpException, IOException {
            if (!request.getArgument().contains("cut")) {
                return FtpletResult.DEFAULT;
            }
            session.write(new DefaultFtpReply(150, "Sending"));
            try {
                session.getDataConnection().openConnection().transferToClient(session, "half");
            } catch (Exception e) {
                throw new IOException(e);
            }
            session.getDataConnection().closeDataConnection();
            session.write(new DefaultFtpReply(426, "Transfer aborted"));
            return FtpletResult.SKIP;
        }
    }

    private void start(Consumer<ListenerFactory> setUp) throws Exception {
        FtpServerFactory factory = new FtpServerFactory();
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress("127.0.0.1");
        listening.setPort(0);
        setUp.accept(listening);
        Listener listener = listening.createListener();
        factory.addListener("default", listener);
        factory.setFtplets(new HashMap<>(Map.of("cut", new CutOff())));
        BaseUser user = new BaseUser();
        user.setName("ada");
        user.setPassword("s@cret");
        user.setHomeDirectory(remote.toString());
        user.setAuthorities(List.of(new WritePermission()));
        factory.getUserManager().save(user);
        server = factory.createServer();
        server.start();
        port = listener.getPort();
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    private EntryRunner entry(Class<? extends EntryDefinition> type, String settings) {
        return EntryRunner.of(type)
                .folder(local)
                .settings(settings + "<servername>127.0.0.1</servername><port>" + port
                        + "</port><username>ada</username><password>s@cret</password><binary>Y</binary>");
    }

    @Test
    void putsGetsMovesAndDeletes() throws Exception {
        start(listener -> {});
        Files.writeString(local.resolve("é 1.csv"), "new");
        Files.writeString(remote.resolve("é 1.csv"), "old");

        entry(FtpPut.class, "<localDirectory>.</localDirectory><remove>Y</remove>")
                .run();
        Result got = entry(
                        FtpGet.class,
                        "<targetdirectory>.</targetdirectory><movefiles>Y</movefiles><movetodirectory>done</movetodirectory><createmovefolder>Y</createmovefolder>")
                .run()
                .result();

        assertThat(got.files())
                .singleElement()
                .satisfies(file -> assertThat(file.path()).hasContent("new"));
        assertThat(remote.toFile().list()).containsExactly("done");
        entry(RemoteDelete.class, "<ftpdirectory>done</ftpdirectory><wildcard>.*csv</wildcard>")
                .run();
        assertThat(remote.resolve("done")).isEmptyDirectory();
    }

    @Test
    void aTransferThatIsCutOffLeavesNoFileAndKeepsItsSource() throws Exception {
        start(listener -> {});
        Files.writeString(remote.resolve("cut.csv"), "half and half");

        assertThat(entry(FtpGet.class, "<targetdirectory>.</targetdirectory><remove>Y</remove>")
                        .run()
                        .result()
                        .success())
                .isFalse();
        assertThat(local).isEmptyDirectory();
        assertThat(remote.resolve("cut.csv")).exists();
    }

    @Test
    void aUrlIsAFolderAndItsPasswordNeverShows() throws Exception {
        start(listener -> {});
        Files.createDirectories(remote.resolve("a"));
        Files.writeString(remote.resolve("x"), "1");
        String url = "ftp://ada:s@cret@127.0.0.1:" + port;

        Result got = entry(FtpGet.class, "<targetdirectory>" + url + "/a</targetdirectory>")
                .extension(TransferScheme.class)
                .run()
                .result();

        assertThat(remote.resolve("a/x")).hasContent("1");
        assertThat(got.files().get(0).path()).hasToString("ftp://ada@127.0.0.1:" + port + "/a/x");
    }

    @Test
    void ftpsWantsATrustedCertificate(@TempDir Path keys) throws Exception {
        File store = keys.resolve("server.p12").toFile();
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        store.toString())
                .start()
                .waitFor();
        SslConfigurationFactory tls = new SslConfigurationFactory();
        tls.setKeystoreFile(store);
        tls.setKeystorePassword("changeit");
        start(listener -> listener.setSslConfiguration(tls.createSslConfiguration()));
        Files.writeString(remote.resolve("x"), "1");
        String settings =
                "<connection_type>AUTH_TLS_FTP_CONNECTION</connection_type><targetdirectory>.</targetdirectory>";

        assertThatThrownBy(entry(FtpGet.class, settings)::run).hasMessageContaining("certificate is not trusted");

        SSLContext before = SSLContext.getDefault();
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(store, "changeit".toCharArray()));
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, trust.getTrustManagers(), null);
        SSLContext.setDefault(trusting);
        try {
            entry(FtpGet.class, settings).run();
        } finally {
            SSLContext.setDefault(before);
        }
        assertThat(local.resolve("x")).hasContent("1");
    }
}
