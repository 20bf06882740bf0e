package dev.samovar.plugins.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MailTest {
    @TempDir
    Path folder;

    private final GreenMail server = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());

    @BeforeEach
    void start() {
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    private EntryRunner entry(String settings) {
        return EntryRunner.of(MailEntry.class)
                .settings(
                        settings + "<server>127.0.0.1</server><port>"
                                + server.getSmtp().getPort()
                                + "</port><replyto>job@example.org</replyto><destination>a@example.org b@example.org</destination>");
    }

    @Test
    void theEntryReportsAndAttachesResultFiles() throws Exception {
        Path file = Files.writeString(folder.resolve("März.csv"), "a\nb");
        server.setUser("job@example.org", "job", "s3cret");

        entry("""
                <subject>Thé</subject><include_files>Y</include_files><filetypes><filetype>GENERAL</filetype></filetypes>
                <use_auth>Y</use_auth><auth_user>job</auth_user><auth_password>s3cret</auth_password>""")
                .previousResult(Result.EMPTY
                        .failed()
                        .plusFiles(List.of(new ResultFile(file, ResultFile.Kind.GENERAL, "", "", "", Instant.EPOCH))))
                .run();

        assertThat(server.getReceivedMessages()).hasSize(2);
        MimeMessage message = server.getReceivedMessages()[0];
        Multipart parts = (Multipart) message.getContent();
        assertThat(message.getSubject()).isEqualTo("Thé");
        assertThat(parts.getBodyPart(0).getContent()).asString().contains("Result : false");
        assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(Files.readAllBytes(file));
    }

    @Test
    void neverFallsBackFromTlsToPlainText() {
        assertThatThrownBy(
                        entry("<use_secure_auth>Y</use_secure_auth><secureconnectiontype>TLS</secureconnectiontype>")
                                ::run)
                .hasMessageContaining("STARTTLS");
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void aSubjectFromARowStaysASubject() throws Exception {
        var outcome = StepRunner.of(MailStep.class)
                .settings(
                        "<server>host</server><port>port</port><replyto>to</replyto><destination>to</destination><subject>subject</subject>")
                .input(Rows.of("host:String", "port:Integer", "to:String", "subject:String")
                        .add("127.0.0.1", server.getSmtp().getPort(), "a@example.org", "Hi\r\nX-Other: 1")
                        .add("127.0.0.1", server.getSmtp().getPort(), "a@", "Bad"))
                .withErrorHop()
                .run();

        assertThat(server.getReceivedMessages()[0].getHeader("X-Other")).isNull();
        assertThat(outcome.rejected())
                .singleElement()
                .satisfies(bad -> assertThat(bad.reason().message()).contains("not a mail address"));
    }
}
