package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.samovar.api.xml.Element;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.List;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The libraries that these bundles embed must also work behind a bundle's class loader. */
class FilesAndNetworkIT {
    @TempDir
    Path folder;

    @TempDir
    Path remote;

    private static Element constants(String... namesAndValues) {
        StringBuilder fields = new StringBuilder();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.append("<field><name>%s</name><type>String</type><nullif><![CDATA[%s]]></nullif></field>"
                    .formatted(namesAndValues[i], namesAndValues[i + 1]));
        }
        return Ktr.step("Rows", "RowGenerator", "<limit>1</limit><fields>" + fields + "</fields>");
    }

    private void run(Element... steps) throws Exception {
        succeed(Ktr.chain(folder.resolve("test.ktr"), steps));
    }

    private void succeed(Path file) throws Exception {
        Product.Ended ended = new Product(folder).samovar("run", file, "--level", "Error");
        assertThat(ended.exitCode()).as(ended.output()).isZero();
        assertThat(ended.output()).isEmpty();
    }

    @Test
    void stylesheetsJsonPathsAndWorkbooks() throws Exception {
        run(
                constants("xml", "<n>2</n>", "xsl", """
                        <stylesheet version='2.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/>
                        <template match='/'>[{"f":"<value-of select='n'/>*3"}]</template></stylesheet>"""),
                Ktr.step(
                        "Transform",
                        "XSLT",
                        "<fieldname>xml</fieldname><resultfieldname>json</resultfieldname><xslfilefielduse>Y</xslfilefielduse><xslfilefield>xsl</xslfilefield><xslfieldisafile>N</xslfieldisafile>"),
                Ktr.step(
                        "Parse",
                        "JsonInput",
                        "<IsInFields>Y</IsInFields><valueField>json</valueField><fields><field><name>f</name><path>$..f</path></field></fields>"),
                Ktr.step(
                        "Book",
                        "TypeExitExcelWriterStep",
                        "<file><name>book</name><extention>xlsx</extention></file><fields><field><name>f</name><formula>Y</formula></field></fields>"));
        run(
                Ktr.step(
                        "Read",
                        "ExcelInput",
                        "<file><name>book.xlsx</name></file><fields><field><name>n</name><type>Integer</type></field></fields>"),
                Ktr.write("out.txt"));

        assertThat(folder.resolve("out.txt")).hasContent("6");
    }

    @Test
    void appendsOverSftpAndSendsMail() throws Exception {
        GreenMail mail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        mail.start();
        try (SshServer server = SshServer.setUpDefaultServer()) {
            server.setHost("127.0.0.1");
            server.setKeyPairProvider(
                    KeyPairProvider.wrap(KeyPairGenerator.getInstance("EC").generateKeyPair()));
            server.setPasswordAuthenticator((user, password, session) -> password.equals("s3cret"));
            server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            server.setFileSystemFactory(new VirtualFileSystemFactory(remote));
            server.start();
            Files.writeString(remote.resolve("log.txt"), "old\n");

            run(
                    constants("host", "127.0.0.1", "port", "" + mail.getSmtp().getPort(), "to", "a@example.org"),
                    Ktr.step(
                            "Mail",
                            "Mail",
                            "<server>host</server><port>port</port><replyto>to</replyto><destination>to</destination><comment>to</comment><sourcefilefoldername>test.ktr</sourcefilefoldername>"),
                    Ktr.step(
                            "Append",
                            "TextFileOutput",
                            "<format>UNIX</format><file><name>sftp://ada:s3cret@127.0.0.1:" + server.getPort()
                                    + "/log.txt</name><append>Y</append></file><fields><field><name>to</name></field></fields>"));

            assertThat(mail.getReceivedMessages()).hasSize(1);
        } finally {
            mail.stop();
        }
        assertThat(remote.toFile().list()).containsExactly("log.txt");
        assertThat(remote.resolve("log.txt")).hasContent("old\na@example.org");
        assertThat(folder.resolve("state/known_hosts")).content().contains("127.0.0.1");
    }

    @Test
    void theFtpExampleTakesItsSettingsFromKettleProperties() throws Exception {
        Path example = Product.INSTALL.resolve("examples/ftp-to-database");
        Files.copy(example.resolve("prices.csv"), remote.resolve("prices.csv"));
        FtpServerFactory factory = new FtpServerFactory();
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress("127.0.0.1");
        listening.setPort(0);
        Listener listener = listening.createListener();
        factory.addListener("default", listener);
        BaseUser user = new BaseUser();
        user.setName("shop");
        user.setPassword("password");
        user.setHomeDirectory(remote.toString());
        factory.getUserManager().save(user);
        FtpServer server = factory.createServer();
        server.start();
        try {
            Files.createDirectory(folder.resolve(".kettle"));
            Files.writeString(
                    folder.resolve(".kettle/kettle.properties"),
                    Files.readString(example.resolve("kettle.properties")) + "FTP_HOST=127.0.0.1\nFTP_PORT="
                            + listener.getPort() + "\n");
            succeed(example.resolve("ftp-to-database.kjb"));
        } finally {
            server.stop();
        }

        try (var database = java.sql.DriverManager.getConnection("jdbc:h2:" + folder.resolve("out/shop"), "sa", "");
                var statement = database.createStatement();
                var rows = statement.executeQuery("SELECT SUM(price) FROM prices")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getBigDecimal(1)).isEqualByComparingTo("262.40");
        }
    }
}
