package dev.samovar.kernel.resume;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts what must be kept for later and may hold passwords: parameters, variables and rows. The key is a file that
 * only its owner can read, so a copy of the state without that file gives nothing away. Thread-safe.
 */
public final class Vault {
    private static final byte FORMAT = 1;
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final Path keyFile;
    private final SecretKeySpec key;
    private final Cipher cipher;

    /** Uses the key in this state folder, and makes one if there is none. */
    public Vault(Path state) {
        keyFile = state.resolve("secret.key");
        try {
            if (!Files.exists(keyFile)) {
                createKey(state);
            }
            byte[] bytes = Files.readAllBytes(keyFile);
            if (bytes.length != KEY_BYTES) {
                throw new SamovarException(ErrorCode.MALFORMED_FILE, keyFile + " is damaged. Restore it from a backup");
            }
            key = new SecretKeySpec(bytes, "AES");
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        } catch (IOException e) {
            throw SamovarException.io("use the key " + keyFile, e);
        }
    }

    private void createKey(Path state) throws IOException {
        // A temporary file is readable by its owner alone.
        Path fresh = Files.createTempFile(Files.createDirectories(state), ".key", "");
        try {
            Files.write(fresh, randomBytes(KEY_BYTES), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(fresh, keyFile);
        } catch (FileAlreadyExistsException e) {
            Files.delete(fresh); // Another process was first.
        }
    }

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    public synchronized byte[] seal(byte[] plain) {
        byte[] nonce = randomBytes(NONCE_BYTES);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain);
            return ByteBuffer.allocate(1 + NONCE_BYTES + encrypted.length)
                    .put(FORMAT)
                    .put(nonce)
                    .put(encrypted)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public synchronized byte[] open(byte[] sealed) {
        int start = 1 + NONCE_BYTES;
        try {
            if (sealed.length < start + TAG_BITS / 8 || sealed[0] != FORMAT) {
                throw new GeneralSecurityException("unknown format");
            }
            return cipher(Cipher.DECRYPT_MODE, Arrays.copyOfRange(sealed, 1, start))
                    .doFinal(sealed, start, sealed.length - start);
        } catch (GeneralSecurityException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "The saved state is damaged, or was not written with the key in " + keyFile,
                    e);
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {

        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }
}
