package dev.samovar.library.database.dialects;

import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** Translates the URLs and options of MySQL's Connector/J for MariaDB's driver. Options that it does not know stay. */
final class ConnectorOptions {
    private ConnectorOptions() {}

    static String forMariaDb(String url, Properties options) {
        int query = url.indexOf('?');
        if (query >= 0) {
            for (String pair : url.substring(query + 1).split("&", -1)) {
                int equals = pair.indexOf('=');
                if (equals > 0) {
                    options.setProperty(pair.substring(0, equals), pair.substring(equals + 1));
                }
            }
        }
        // Queries stream anyway, and zero dates are dealt with as they are read.
        List.of("useCursorFetch", "defaultFetchSize", "zeroDateTimeBehavior").forEach(options::remove);
        Object zone = options.remove("serverTimezone");
        if (zone != null) {
            options.putIfAbsent(
                    "connectionTimeZone", zone.toString().replace("%2F", "/").replace("%2B", "+"));
            // Connector/J converts times between that zone and the JVM's.
            options.putIfAbsent("preserveInstants", "true");
        }
        if (url.startsWith("jdbc:mysql:")) {
            translateEncryption(options);
        }
        return (query < 0 ? url : url.substring(0, query)).replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    // To Connector/J, useSSL alone asks for encryption without a check of the certificate.
    private static void translateEncryption(Properties options) {
        boolean encrypts = Boolean.parseBoolean(String.valueOf(options.remove("useSSL")))
                || Boolean.parseBoolean(options.getProperty("requireSSL"));
        boolean verifies = Boolean.parseBoolean(String.valueOf(options.remove("verifyServerCertificate")));
        String mode = options.getProperty("sslMode", !encrypts ? "DISABLED" : verifies ? "VERIFY_CA" : "REQUIRED");
        options.setProperty(
                "sslMode",
                switch (mode.toUpperCase(Locale.ROOT)) {
                    case "DISABLED" -> "disable";
                    case "REQUIRED", "PREFERRED" -> "trust";
                    case "VERIFY_CA" -> "verify-ca";
                    case "VERIFY_IDENTITY" -> "verify-full";
                    default -> mode;
                });
    }
}
