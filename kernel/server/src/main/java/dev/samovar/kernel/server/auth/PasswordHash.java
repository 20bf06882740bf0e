package dev.samovar.kernel.server.auth;

import dev.samovar.kernel.server.common.Digests;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted, slow hashes. Each names its algorithm and cost, so that later releases can raise them. */
final class PasswordHash {
    private static final String ALGORITHM = "PBKDF2WithHmacSHA512";
    private static final int ITERATIONS = 210_000;

    /** Matches no password, and takes as long as any other to say so. */
    static final String OF_NOBODY = ALGORITHM + "$" + ITERATIONS + "$00$";

    private PasswordHash() {}

    static String of(String password) {
        return hash(ALGORITHM, ITERATIONS, Digests.random(16), password);
    }

    static boolean matches(String password, String hash) {
        String[] parts = hash.split("\\$", -1);
        return Digests.same(hash, hash(parts[0], Integer.parseInt(parts[1]), parts[2], password));
    }

    private static String hash(String algorithm, int iterations, String salt, String password) {
        try {
            byte[] key = SecretKeyFactory.getInstance(algorithm)
                    .generateSecret(new PBEKeySpec(
                            password.toCharArray(), HexFormat.of().parseHex(salt), iterations, 256))
                    .getEncoded();
            return algorithm + "$" + iterations + "$" + salt + "$"
                    + HexFormat.of().formatHex(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
