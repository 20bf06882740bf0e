package dev.samovar.kernel.server.http;

import java.nio.file.Path;
import java.util.Optional;

/** Where the server listens, and how much it takes. Port 0 is any free port. */
public record Listener(String host, int port, Optional<Tls> tls, int maxRequestBytes) {

    /** A PKCS12 or JKS key store. */
    public record Tls(Path keyStore, String storePassword, String keyPassword) {
        @Override
        public String toString() {
            return keyStore.toString();
        }
    }
}
