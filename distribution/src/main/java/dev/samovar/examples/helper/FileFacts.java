package dev.samovar.examples.helper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** What a checksum file says of a data file. An ordinary class: it knows nothing of Samovar. */
public record FileFacts(String md5, long records, long bytes) {
    /** Every line but the header is a record. */
    public static FileFacts of(String fileName) throws IOException {
        Path file = Path.of(fileName);
        MessageDigest digest = newMd5();
        // ISO-8859-1 takes any bytes, and lines end alike in the encodings that extend ASCII.
        try (BufferedReader reader = new BufferedReader(
                new InputStreamReader(new DigestInputStream(Files.newInputStream(file), digest), ISO_8859_1))) {
            long lines = reader.lines().count();
            return new FileFacts(HexFormat.of().formatHex(digest.digest()), Math.max(0, lines - 1), Files.size(file));
        }
    }

    private static MessageDigest newMd5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java has no MD5", e);
        }
    }
}
