package dev.samovar.kernel.server.carte;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.server.auth.KettleLogin;
import dev.samovar.kernel.server.http.Listener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carte's {@code slave_config} file, as options of {@code samovar serve}. */
public record CarteConfig(
        List<String> options, List<KettleLogin> logins, Optional<Listener.Tls> tls, CarteSettings settings) {

    public static final CarteConfig NONE =
            new CarteConfig(List.of(), List.of(), Optional.empty(), CarteSettings.DEFAULT);

    public static CarteConfig listeningOn(String host, String port) {
        return new CarteConfig(
                List.of("--host=" + host, "--port=" + port), List.of(), Optional.empty(), CarteSettings.DEFAULT);
    }

    public CarteConfig with(List<KettleLogin> users) {
        return new CarteConfig(options, users, tls, settings);
    }

    public static CarteConfig read(Path file, Variables variables) {
        Element root = XmlReader.read(file);
        if (!root.name().equalsIgnoreCase("slave_config")) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    file + " is not Carte's configuration: its first tag is <" + root.name() + ">");
        }
        try {
            refuseUnsupported(root);
            Element server = root.find("slaveserver").orElse(Element.of("slaveserver", ""));
            List<String> options = new ArrayList<>();
            Map.of("hostname", "--host=", "port", "--port=").forEach((tag, option) -> {
                if (!server.text(tag).isBlank()) {
                    options.add(option + variables.expand(server.text(tag)).strip());
                }
            });
            String password = Passwords.reveal(server.text("password"), variables);
            return new CarteConfig(
                    options,
                    password.isEmpty()
                            ? List.of()
                            : List.of(KettleLogin.of(variables.expand(server.text("username")), password)),
                    server.find("sslConfig").map(ssl -> tls(ssl, variables)),
                    new CarteSettings(
                            positive(root, "max_log_lines", CarteSettings.DEFAULT.logLines()),
                            Duration.ofMinutes(positive(root, "object_timeout_minutes", (int)
                                    CarteSettings.DEFAULT.timeout().toMinutes())),
                            Optional.of(root.text("repository/name")).filter(name -> !name.isEmpty())));
        } catch (SamovarException e) {
            throw e.at(file.toString());
        }
    }

    private static void refuseUnsupported(Element root) {
        if (root.flag("report_to_masters", false)
                && !root.findAll("masters/slaveserver").isEmpty()) {
            throw SamovarException.unsupported("report_to_masters", "Samovar forms no cluster. Set it to N");
        }
        for (String tag : List.of("sequences", "autosequence", "jetty_options")) {
            if (root.find(tag).filter(found -> !found.children().isEmpty()).isPresent()) {
                throw SamovarException.unsupported(tag, "remove it");
            }
        }
        if (!root.text("slaveserver/network_interface").isBlank()) {
            throw SamovarException.unsupported("network_interface", "give the interface's address as <hostname>");
        }
        if (root.flag("slaveserver/sslMode", false)
                && root.find("slaveserver/sslConfig").isEmpty()) {
            throw SamovarException.invalid("sslMode", "needs an <sslConfig> with a key store");
        }
    }

    private static Listener.Tls tls(Element ssl, Variables variables) {
        String storePassword = Passwords.reveal(ssl.text("keyStorePassword"), variables);
        String keyPassword = Passwords.reveal(ssl.text("keyPassword"), variables);
        return new Listener.Tls(
                Path.of(variables.expand(ssl.text("keyStore"))),
                storePassword,
                keyPassword.isEmpty() ? storePassword : keyPassword);
    }

    /** As in Carte, 0 means the default. */
    private static int positive(Element root, String tag, int otherwise) {
        String text = root.text(tag).strip();
        if (!text.matches("\\d{0,9}")) {
            throw SamovarException.invalid(tag, "must be a whole number, not '" + text + "'");
        }
        return text.isEmpty() || Integer.parseInt(text) == 0 ? otherwise : Integer.parseInt(text);
    }
}
