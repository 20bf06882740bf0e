package org.pentaho.di.core.encryption;

import dev.samovar.api.variable.Passwords;
import dev.samovar.library.kettle.UserCodeScope;
import org.jspecify.annotations.Nullable;

public class Encr {
    public static final String PASSWORD_ENCRYPTED_PREFIX = "Encrypted ";

    private Encr() {}

    public static String encryptPassword(@Nullable String password) {
        return password == null || password.isEmpty()
                ? ""
                : obfuscate(password).substring(PASSWORD_ENCRYPTED_PREFIX.length());
    }

    public static String encryptPasswordIfNotUsingVariables(String password) {
        return dev.samovar.api.variable.Variables.firstReference(password).isPresent()
                ? password
                : PASSWORD_ENCRYPTED_PREFIX + encryptPassword(password);
    }

    public static String decryptPassword(@Nullable String hex) {
        return hex == null || hex.isEmpty()
                ? ""
                : Passwords.reveal(
                        PASSWORD_ENCRYPTED_PREFIX + hex,
                        UserCodeScope.environment().variables());
    }

    public static @Nullable String decryptPasswordOptionallyEncrypted(@Nullable String password) {
        return password != null && password.startsWith(PASSWORD_ENCRYPTED_PREFIX)
                ? decryptPassword(password.substring(PASSWORD_ENCRYPTED_PREFIX.length()))
                : password;
    }

    private static String obfuscate(String password) {
        return Passwords.obfuscate(password, UserCodeScope.environment().variables());
    }
}
