package dev.samovar.kernel.server.auth;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.server.common.Digests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jetty.util.security.Credential;

/** A user from one of Carte's files. It is held in memory only, and is changed by editing that file. */
public record KettleLogin(Identity identity, Predicate<String> accepts) {

    /** Carte has no roles: whoever can log in can submit files. */
    public static KettleLogin of(String name, String password) {
        return new KettleLogin(new Identity(name, Role.ADMIN), given -> Digests.same(given, password));
    }

    /** Reads kettle.pwd, which is Jetty's realm file: {@code user: password[,role]...}, plain, OBF:, MD5: or CRYPT:. */
    public static List<KettleLogin> read(Path file) {
        List<KettleLogin> logins = new ArrayList<>();
        KettleHome.read(file).forEach((name, value) -> {
            List<String> parts =
                    Stream.of(value.split(",", -1)).map(String::strip).toList();
            Role role = Stream.of(Role.ADMIN, Role.OPERATOR, Role.VIEWER)
                    .filter(known -> parts.stream().skip(1).anyMatch(known.label()::equalsIgnoreCase))
                    .findFirst()
                    .orElse(Role.ADMIN);
            if (!parts.get(0).isEmpty()) {
                logins.add(new KettleLogin(new Identity(name, role), credential(parts.get(0), name, file)::check));
            }
        });
        return logins;
    }

    private static Credential credential(String text, String name, Path file) {
        try {
            return Credential.getCredential(text);
        } catch (RuntimeException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, file + ": the password of " + name + " is damaged");
        }
    }
}
