package dev.samovar.plugins.transfers;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.library.files.store.Locations;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/** Opens connections to FTP servers. */
final class FtpLogin {
    private FtpLogin() {}

    static FTPClient open(FtpServer server, Duration timeout) throws IOException {
        if (server.host().isBlank()) {
            throw SamovarException.invalid("servername", "is empty");
        }
        FtpServer.Proxies proxies = server.proxies();
        boolean proxied = !proxies.host().isEmpty();
        boolean implicit = server.security() == FtpServer.Security.IMPLICIT
                || server.security() == FtpServer.Security.IMPLICIT_WITH_DATA;
        String host = proxied ? proxies.host() : server.host().strip();
        int port = proxied ? proxies.port() : server.port() > 0 ? server.port() : implicit ? 990 : 21;
        FTPClient client =
                server.security() == FtpServer.Security.NONE ? new FTPClient() : new Secure(implicit, host, port);
        client.setConnectTimeout((int) Locations.connectTimeout(timeout).toMillis());
        client.setDefaultTimeout((int) timeout.toMillis());
        client.setDataTimeout(timeout);
        client.setControlEncoding(FileAccess.charset(server.encoding()).name());
        client.setBufferSize(1 << 16);
        if (!proxies.socksHost().isEmpty()) {
            client.setSocketFactory(new org.apache.commons.net.DefaultSocketFactory(new java.net.Proxy(
                    java.net.Proxy.Type.SOCKS, new InetSocketAddress(proxies.socksHost(), proxies.socksPort()))));
            client.setRemoteVerificationEnabled(false);
        }
        try {
            client.connect(host, port);
            require(FTPReply.isPositiveCompletion(client.getReplyCode()), client);
            login(client, server, proxied);
            if (client instanceof Secure secure) {
                secure.protectData(server.security() != FtpServer.Security.IMPLICIT);
            }
            require(client.setFileType(server.binary() ? FTP.BINARY_FILE_TYPE : FTP.ASCII_FILE_TYPE), client);
            if (!server.active()) {
                client.enterLocalPassiveMode();
            }
            return client;
        } catch (IOException e) {
            client.disconnect();
            throw e;
        }
    }

    private static void login(FTPClient client, FtpServer server, boolean proxied) throws IOException {
        FtpServer.Proxies proxies = server.proxies();
        String user = server.user().isEmpty() ? "anonymous" : server.user();
        String password = server.password();
        if (proxied) {
            user += "@" + server.host() + (proxies.user().isEmpty() ? "" : " " + proxies.user());
            password += proxies.password().isEmpty() ? "" : " " + proxies.password();
        }
        if ((user + password).matches("(?s).*[\r\n].*") || !client.login(user, password)) {
            throw new IOException("it refuses the login of '" + server.user() + "'");
        }
    }

    static void require(boolean done, FTPClient client) throws IOException {
        if (!done) {
            throw new IOException("the server says: " + client.getReplyString().strip());
        }
    }

    private static SSLContext defaultContext() throws IOException {
        try {
            return SSLContext.getDefault();
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
    }

    /** Checks certificates as the JVM does, which the library does not unless told. */
    private static final class Secure extends FTPSClient {
        private final String host;
        private final int port;
        private boolean protectsData;

        Secure(boolean implicit, String host, int port) throws IOException {
            super(implicit, defaultContext());
            this.host = host;
            this.port = port;
            setEndpointCheckingEnabled(true);
        }

        void protectData(boolean required) throws IOException {
            sendCommand("PBSZ", "0");
            protectsData = FTPReply.isPositiveCompletion(sendCommand("PROT", "P"));
            require(protectsData || !required, this);
        }

        /** Under the name and port of the control connection, so that its TLS session is resumed, as servers demand. */
        @Override
        protected @Nullable Socket _openDataConnection_(String command, String argument) throws IOException {
            Socket plain = super._openDataConnection_(command, argument);
            if (plain == null || !protectsData) {
                return plain;
            }
            SSLSocket socket = (SSLSocket) defaultContext().getSocketFactory().createSocket(plain, host, port, true);
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            return socket;
        }
    }
}
