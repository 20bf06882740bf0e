package dev.samovar.plugins.transfers;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Path;

/** How to reach an FTP or FTPS server. */
record FtpServer(
        @Setting(value = "servername", expand = Expand.DEFINED_VARIABLES)
        String host,

        @Setting(
                value = {"port", "serverport"},
                expand = Expand.VARIABLES)
        int port,

        @Setting(value = "username", expand = Expand.DEFINED_VARIABLES)
        String user,

        @Setting(value = "password", expand = Expand.PASSWORD)
        String password,

        @Setting(
                value = {"connection_type", "ftps_connection_type"},
                byDefault = "FTP_CONNECTION")
        Security security,

        @Setting(value = "binary", help = "Otherwise line ends may be changed on the way.")
        boolean binary,

        @Setting("active") boolean active,

        @Setting(value = "timeout", help = "In milliseconds of silence.")
        long timeout,

        @Setting(value = "control_encoding", byDefault = "UTF-8", help = "The encoding of file names.")
        String encoding,

        @Setting(".") Proxies proxies) {

    enum Security {
        @Codes("FTP_CONNECTION")
        NONE,
        @Codes({"AUTH_TLS_FTP_CONNECTION", "AUTH_SSL_FTP_CONNECTION"})
        EXPLICIT,
        @Codes({"IMPLICIT_TLS_FTP_CONNECTION", "IMPLICIT_SSL_FTP_CONNECTION"})
        IMPLICIT,
        @Codes({"IMPLICIT_TLS_WITH_CRYPTED_DATA_FTP_CONNECTION", "IMPLICIT_SSL_WITH_CRYPTED_DATA_FTP_CONNECTION"})
        IMPLICIT_WITH_DATA
    }

    record Proxies(
            @Setting(
                    value = "proxy_host",
                    expand = Expand.VARIABLES,
                    help = "An FTP proxy that takes user@server as the login.")
            String host,

            @Setting(value = "proxy_port", byDefault = "21", expand = Expand.VARIABLES)
            int port,

            @Setting(value = "proxy_username", expand = Expand.VARIABLES)
            String user,

            @Setting(value = "proxy_password", expand = Expand.PASSWORD)
            String password,

            @Setting(value = "socksproxy_host", expand = Expand.VARIABLES)
            String socksHost,

            @Setting(value = "socksproxy_port", byDefault = "1080", expand = Expand.VARIABLES)
            int socksPort,

            @Setting(value = "socksproxy_username", expand = Expand.VARIABLES)
            String socksUser,

            @Setting(value = "socksproxy_password", expand = Expand.PASSWORD)
            String socksPassword) {
        static final Proxies NONE = new Proxies("", 0, "", "", "", 0, "", "");

        Proxies {
            if (!socksHost.isEmpty() && !socksUser.isEmpty()) {
                throw SamovarException.unsupported(
                        "socksproxy_username", "pass -Djava.net.socks.username and -Djava.net.socks.password instead");
            }
        }
    }

    Path connect(RunContext context) {
        return RemoteStore.connect(new FtpStore(this, context.variables()), context);
    }

    FtpServer withSecurity(Security chosen) {
        return new FtpServer(host, port, user, password, chosen, binary, active, timeout, encoding, proxies);
    }
}
