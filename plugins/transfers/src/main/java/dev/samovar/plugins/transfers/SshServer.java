package dev.samovar.plugins.transfers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.ProxyHTTP;
import com.jcraft.jsch.ProxySOCKS5;
import com.jcraft.jsch.Session;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/** How to reach an SSH or SFTP server. */
record SshServer(
        @Setting(value = "servername", expand = Expand.DEFINED_VARIABLES)
        String host,

        @Setting(
                value = {"serverport", "port"},
                expand = Expand.VARIABLES)
        int port,

        @Setting(value = "username", expand = Expand.DEFINED_VARIABLES)
        String user,

        @Setting(value = "password", expand = Expand.PASSWORD)
        String password,

        @Setting({"usekeyfilename", "usePrivateKey", "publicpublickey"})
        boolean usesKey,

        @Setting(value = "keyfilename", expand = Expand.VARIABLES)
        String keyFile,

        @Setting(
                value = {"keyfilepass", "passPhrase"},
                expand = Expand.PASSWORD)
        String passphrase,

        @Setting(value = "compression", help = "zlib, or none.")
        String compression,

        @Setting(value = "proxyType", help = "HTTP or SOCKS5.")
        String proxyType,

        @Setting(
                value = {"proxyHost", "proxy_host"},
                expand = Expand.VARIABLES)
        String proxyHost,

        @Setting(
                value = {"proxyPort", "proxy_port"},
                expand = Expand.VARIABLES)
        int proxyPort,

        @Setting(
                value = {"proxyUsername", "proxy_username"},
                expand = Expand.VARIABLES)
        String proxyUser,

        @Setting(
                value = {"proxyPassword", "proxy_password"},
                expand = Expand.PASSWORD)
        String proxyPassword) {

    String prefix() {
        return new Locations.Url("sftp", user, "", host, port, "").prefix();
    }

    Path connect(RunContext context) {
        return RemoteStore.connect(new SftpStore(sessions(0, context), prefix(), context.variables()), context);
    }

    /** Opens a session each time it is asked. */
    Supplier<Session> sessions(long timeoutMillis, Environment environment) {
        if (host.isBlank()) {
            throw SamovarException.invalid("servername", "is empty");
        }
        KnownHosts known = new KnownHosts(environment);
        Duration timeout = Locations.timeout(timeoutMillis, environment.variables());
        JSch client = new JSch();
        client.setHostKeyRepository(known);
        if (usesKey) {
            addKey(client, environment.files().resolve(keyFile));
        }
        return () -> {
            try {
                Session session = client.getSession(user, host.strip(), port > 0 ? port : 22);
                configure(session, timeout);
                session.connect((int) Locations.connectTimeout(timeout).toMillis());
                return session;
            } catch (JSchException e) {
                Exception cause = String.valueOf(e.getMessage()).matches("(?s)(Auth |USERAUTH).*")
                        ? new IOException("it refuses the login")
                        : e;
                throw known.refusal().orElseGet(() -> Locations.failure("connect to " + user + "@" + host, cause));
            }
        };
    }

    private void addKey(JSch client, Path file) {
        try {
            client.addIdentity(
                    file.toString(),
                    Files.readAllBytes(file),
                    null,
                    passphrase.isEmpty() ? null : passphrase.getBytes(UTF_8));
        } catch (IOException e) {
            throw SamovarException.io("read the key " + file, e);
        } catch (JSchException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE, file + " is not a private key, or its passphrase is wrong", e);
        }
    }

    private void configure(Session session, Duration timeout) throws JSchException {
        session.setConfig("StrictHostKeyChecking", "yes");
        session.setConfig(
                "PreferredAuthentications",
                password.isEmpty() ? "publickey" : "publickey,password,keyboard-interactive");
        if (!password.isEmpty()) {
            session.setPassword(password.getBytes(UTF_8));
        }
        session.setDaemonThread(true);
        // A command may rightly be silent for hours, so it is the server that must answer.
        session.setServerAliveInterval((int) Math.max(1, timeout.toMillis() / 3));
        session.setServerAliveCountMax(2);
        if (compression.equalsIgnoreCase("zlib")) {
            session.setConfig("compression.s2c", "zlib@openssh.com,zlib,none");
            session.setConfig("compression.c2s", "zlib@openssh.com,zlib,none");
        }
        String login = proxyUser.isEmpty() ? null : proxyUser;
        if (!proxyHost.isEmpty() && proxyType.equalsIgnoreCase("SOCKS5")) {
            ProxySOCKS5 proxy = new ProxySOCKS5(proxyHost, proxyPort > 0 ? proxyPort : 1080);
            proxy.setUserPasswd(login, proxyPassword);
            session.setProxy(proxy);
        } else if (!proxyHost.isEmpty()) {
            ProxyHTTP proxy = new ProxyHTTP(proxyHost, proxyPort > 0 ? proxyPort : 80);
            proxy.setUserPasswd(login, proxyPassword);
            session.setProxy(proxy);
        }
    }
}
