package dev.samovar.plugins.mail;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.store.Locations;
import jakarta.activation.DataHandler;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.nio.charset.Charset;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** The options that the mail step and job entry share, and the sending. */
record Mailer(
        @Setting("use_auth") boolean logsIn,
        @Setting("use_secure_auth") boolean secure,

        @Setting(
                value = "secureconnectiontype",
                help = "TLS starts plain and must then switch. SSL is encrypted from the start.")
        String security,

        @Setting("only_comment") boolean onlyComment,
        @Setting("include_date") boolean includeDate,
        @Setting("use_HTML") boolean html,

        @Setting(value = "encoding", byDefault = "UTF-8", help = "UTF-8 is taken instead if the text does not fit it.")
        String encoding,

        @Setting("use_Priority") boolean prioritises,
        @Setting(value = "priority", byDefault = "normal") String priority,
        @Setting(value = "importance", byDefault = "normal") String importance,

        @Setting(value = "sensitivity", byDefault = "normal")
        String sensitivity,

        @Setting("embeddedimages/embeddedimage") List<Image> images) {

    record Image(
            @Setting(value = "image_name", expand = Expand.VARIABLES)
            String file,

            @Setting(value = "content_id", expand = Expand.VARIABLES)
            String id) {}

    /** @param report lines of plain text that follow the comment, unless only that is wanted */
    void send(Envelope envelope, List<String> report, List<Attachment> attachments, Environment environment) {
        Session session = session(envelope, environment.variables());
        try {
            MimeMessage message = new MimeMessage(session);
            address(message, envelope);
            message.setSubject(envelope.subject().replaceAll("[\r\n]+", " "), "UTF-8");
            message.setSentDate(new Date());
            if (prioritises) {
                message.setHeader("X-Priority", priority.equals("low") ? "3" : priority.equals("normal") ? "2" : "1");
                message.setHeader("Importance", importance);
                message.setHeader("Sensitivity", sensitivity);
            }
            message.setContent(content(text(envelope, report), attachments, environment));
            message.saveChanges();
            try (Transport transport = session.getTransport("smtp")) {
                transport.connect(logsIn ? envelope.user() : null, logsIn ? envelope.password() : null);
                transport.sendMessage(message, message.getAllRecipients());
            }
        } catch (AddressException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, "'" + e.getRef() + "' is not a mail address: " + e.getMessage(), e);
        } catch (MessagingException | IOException e) {
            throw Locations.failure("send mail through " + envelope.server(), e);
        }
    }

    private Session session(Envelope envelope, Variables variables) {
        String server = variables.expandDefined(envelope.server()).strip();
        String port = variables.expandDefined(envelope.port()).strip();
        if (server.isEmpty() || !port.matches("\\d*")) {
            throw SamovarException.invalid(
                    server.isEmpty() ? "server" : "port", server.isEmpty() ? "is empty" : "is not a number");
        }
        boolean startTls = secure && security.startsWith("TLS");
        Duration timeout = Locations.timeout(0, variables);
        Properties options = new Properties();
        Map.of(
                        "host",
                        server,
                        "port",
                        port.isEmpty() ? secure && !startTls ? "465" : "25" : port,
                        "auth",
                        logsIn,
                        "ssl.enable",
                        secure && !startTls,
                        "starttls.enable",
                        startTls,
                        "starttls.required",
                        startTls,
                        "ssl.checkserveridentity",
                        true,
                        "connectiontimeout",
                        Locations.connectTimeout(timeout).toMillis(),
                        "timeout",
                        timeout.toMillis(),
                        "writetimeout",
                        timeout.toMillis())
                .forEach((name, value) -> options.setProperty("mail.smtp." + name, value.toString()));
        return Session.getInstance(options);
    }

    private static void address(MimeMessage message, Envelope envelope) throws MessagingException, IOException {
        InternetAddress[] senders = addresses(envelope.sender());
        if (senders.length != 1) {
            throw SamovarException.invalid("replyto", "must give the one address of the sender");
        }
        if (!envelope.senderName().isEmpty()) {
            senders[0].setPersonal(envelope.senderName().replaceAll("[\r\n]+", " "), "UTF-8");
        }
        message.setFrom(senders[0]);
        message.setRecipients(Message.RecipientType.TO, addresses(envelope.to()));
        message.setRecipients(Message.RecipientType.CC, addresses(envelope.cc()));
        message.setRecipients(Message.RecipientType.BCC, addresses(envelope.bcc()));
        message.setReplyTo(addresses(envelope.replyTo()));
        if (message.getAllRecipients() == null) {
            throw SamovarException.invalid("destination", "gives no address");
        }
    }

    private static InternetAddress[] addresses(String text) throws AddressException {
        String list = text.contains("<")
                ? text.replaceAll("[\r\n]+", " ").replace(';', ',')
                : text.strip().replaceAll("[\\s,;]+", ",");
        InternetAddress[] addresses = InternetAddress.parse(list, true);
        for (InternetAddress address : addresses) {
            address.validate();
        }
        return addresses;
    }

    private String text(Envelope envelope, List<String> report) {
        List<String> lines = new ArrayList<>(onlyComment ? List.of() : report);
        if (includeDate) {
            lines.addAll(
                    List.of("Message date: " + new SimpleDateFormat("yyyy/MM/dd HH:mm:ss.SSS").format(new Date()), ""));
        }
        if (!onlyComment && !(envelope.contact() + envelope.phone()).isEmpty()) {
            lines.addAll(
                    List.of("Person to contact : " + envelope.contact(), "Telephone number : " + envelope.phone()));
        }
        // The comment is the user's own markup. The rest is text.
        String rest = lines.stream()
                .map(line -> html ? "<br>" + line.replace("&", "&amp;").replace("<", "&lt;") + "\n" : line + "\n")
                .collect(Collectors.joining());
        return (envelope.comment().isEmpty() ? "" : envelope.comment() + "\n\n") + rest;
    }

    private MimeMultipart content(String text, List<Attachment> attachments, Environment environment)
            throws MessagingException {
        Charset charset = FileAccess.charset(encoding);
        MimeBodyPart body = new MimeBodyPart();
        body.setText(text, charset.newEncoder().canEncode(text) ? charset.name() : "UTF-8", html ? "html" : "plain");
        MimeMultipart related = new MimeMultipart("related", body);
        for (Image image : images) {
            if (text.contains("cid:" + image.id())) {
                MimeBodyPart part = part(Attachment.of(environment.files().resolve(image.file())), MimeBodyPart.INLINE);
                part.setContentID("<" + image.id() + ">");
                related.addBodyPart(part);
            }
        }
        if (related.getCount() > 1) {
            body = new MimeBodyPart();
            body.setContent(related);
        }
        MimeMultipart all = new MimeMultipart(body);
        for (Attachment attachment : attachments) {
            all.addBodyPart(part(attachment, MimeBodyPart.ATTACHMENT));
        }
        return all;
    }

    private static MimeBodyPart part(Attachment attachment, String disposition) throws MessagingException {
        MimeBodyPart part = new MimeBodyPart();
        part.setDataHandler(new DataHandler(attachment));
        part.setDisposition(disposition);
        part.setFileName(attachment.name().replaceAll("[\r\n]+", " "));
        // Otherwise the line ends of a text file would change on the way.
        part.setHeader("Content-Transfer-Encoding", "base64");
        return part;
    }
}
