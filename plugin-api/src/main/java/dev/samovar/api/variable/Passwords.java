package dev.samovar.api.variable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigInteger;

/** Kettle's password obfuscation. It hides a password from a glance, and from nothing else. */
public final class Passwords {
    private static final String PREFIX = "Encrypted ";
    private static final String DEFAULT_SEED = "0933910847463829827159347601486730416058";

    private Passwords() {}

    public static String obfuscate(String password, Variables variables) {
        return password.isEmpty()
                ? PREFIX
                : PREFIX
                        + new BigInteger(password.getBytes(UTF_8))
                                .xor(seed(variables))
                                .toString(16);
    }

    /** The password that a setting stands for. The setting, and a variable in it, may each be obfuscated. */
    public static String reveal(String setting, Variables variables) {
        return decode(variables.expand(decode(setting, variables)), variables);
    }

    private static String decode(String text, Variables variables) {
        if (!text.startsWith(PREFIX)) {
            return text;
        }
        BigInteger seed = seed(variables);
        try {
            return new String(
                    new BigInteger(text.substring(PREFIX.length()), 16)
                            .xor(seed)
                            .toByteArray(),
                    UTF_8);
        } catch (NumberFormatException e) {
            return ""; // Spoon saves an empty password as the prefix alone.
        }
    }

    private static BigInteger seed(Variables variables) {
        String name = "KETTLE_TWO_WAY_PASSWORD_ENCODER_SEED";
        try {
            return new BigInteger(variables.get(name, DEFAULT_SEED).strip());
        } catch (NumberFormatException e) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, name + " must be a decimal number");
        }
    }
}
