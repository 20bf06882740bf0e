package dev.samovar.library.database.dialects;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Connects with MariaDB's driver where a file was written for MySQL's Connector/J, or for an older MariaDB driver.
 * Options that are not known here are passed on.
 */
final class MariaDbLogin {
    private MariaDbLogin() {}

    static @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        String plain = translate(url, options);
        if (options.containsKey("sslMode")) {
            return driver.connect(plain, options);
        }
        // The driver insists on a verified certificate. Connector/J encrypts if the server can, and checks nothing.
        try {
            options.setProperty("sslMode", "trust");
            return driver.connect(plain, options);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            options.setProperty("sslMode", "disable");
            return driver.connect(plain, options);
        }
    }

    /** Moves the URL's options to the others, translates them all, and returns the URL without them. */
    static String translate(String url, Properties options) {
        int query = url.indexOf('?');
        boolean connectorJ = url.startsWith("jdbc:mysql:");
        for (String pair : query < 0 ? new String[0] : url.substring(query + 1).split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                String value = pair.substring(equals + 1);
                options.setProperty(pair.substring(0, equals), connectorJ ? DriverCalls.unescape(value) : value);
            }
        }
        // Queries stream anyway, and zero dates are dealt with as they are read.
        List.of("useCursorFetch", "defaultFetchSize", "zeroDateTimeBehavior").forEach(options::remove);
        rename(options, "allowLoadLocalInfile", "allowLocalInfile");
        if (rename(options, "serverTimezone", "connectionTimeZone")) {
            // Connector/J converts times between that zone and the JVM's, and leaves the session's zone alone.
            options.putIfAbsent("preserveInstants", "true");
            options.putIfAbsent("forceConnectionTimeZoneToSession", "false");
        }
        // Without this, a lax server cuts short a value that does not fit.
        options.putIfAbsent("jdbcCompliantTruncation", "true");
        options.putIfAbsent("useResetConnection", "true");
        translateEncryption(options, connectorJ);
        return (query < 0 ? url : url.substring(0, query)).replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    private static boolean rename(Properties options, String from, String to) {
        Object value = options.remove(from);
        if (value != null) {
            options.putIfAbsent(to, value);
        }
        return value != null;
    }

    private static void translateEncryption(Properties options, boolean connectorJ) {
        rename(options, "useSsl", "useSSL");
        Object useSsl = options.remove("useSSL");
        String mode = options.getProperty("sslMode", "");
        if (mode.isEmpty() && (useSsl != null || isOn(options, "requireSSL"))) {
            if (useSsl != null && !Boolean.parseBoolean(useSsl.toString())) {
                mode = "disable";
            } else if (connectorJ) {
                mode = isOn(options, "verifyServerCertificate") ? "verify-ca" : "trust";
            } else {
                mode = isOn(options, "trustServerCertificate")
                        ? "trust"
                        : isOn(options, "disableSslHostnameVerification") ? "verify-ca" : "verify-full";
            }
        } else if (mode.isEmpty()
                && (isOn(options, "verifyServerCertificate") || options.containsKey("serverSslCert"))) {
            mode = "verify-ca";
        }
        options.remove("sslMode");
        switch (mode.toUpperCase(Locale.ROOT)) {
            case "", "PREFERRED" -> {}
            case "DISABLED" -> options.setProperty("sslMode", "disable");
            case "REQUIRED" -> options.setProperty("sslMode", "trust");
            case "VERIFY_CA" -> options.setProperty("sslMode", "verify-ca");
            case "VERIFY_IDENTITY" -> options.setProperty("sslMode", "verify-full");
            default -> options.setProperty("sslMode", mode);
        }
    }

    private static boolean isOn(Properties options, String key) {
        return Boolean.parseBoolean(options.getProperty(key));
    }
}
