package dev.samovar.kernel.server.auth;

import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.store.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The users and their roles. A stored user hides one of the same name from Carte's files. Thread-safe. */
public final class Users {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d._@-]{1,64}");
    private static final int SHORTEST_PASSWORD = 8;

    private final Database database;
    private final Map<String, Account> accounts = new ConcurrentHashMap<>();
    private final Map<String, KettleLogin> kettleLogins = new HashMap<>();
    /** A quick hash of the password that last matched each slow one, because Basic sends it with every request. */
    private final Map<String, String> verified = new ConcurrentHashMap<>();

    private final String pepper = Digests.random(16);

    private record Account(Identity identity, String hash) {}

    public Users(Database database, List<KettleLogin> logins) {
        this.database = database;
        logins.forEach(login -> kettleLogins.putIfAbsent(login.identity().name(), login));
        database.read(sql -> sql.list(
                        "SELECT name, role, password_hash FROM users",
                        row -> new Account(
                                new Identity(row.getString(1), Role.valueOf(row.getString(2))), row.getString(3))))
                .forEach(account -> accounts.put(account.identity().name(), account));
    }

    public Optional<Identity> find(String name) {
        return Optional.ofNullable(accounts.get(name))
                .map(Account::identity)
                .or(() -> Optional.ofNullable(kettleLogins.get(name)).map(KettleLogin::identity));
    }

    public List<Identity> list() {
        return Stream.concat(accounts.keySet().stream(), kettleLogins.keySet().stream())
                .distinct()
                .sorted()
                .flatMap(name -> find(name).stream())
                .toList();
    }

    /** Changes whenever the user's password does. */
    String passwordVersion(String name) {
        return Optional.ofNullable(accounts.get(name)).map(Account::hash).orElse("");
    }

    boolean wasVerified(String name, String password) {
        Account account = accounts.get(name);
        if (account == null) {
            return kettleLogins.containsKey(name)
                    && kettleLogins.get(name).accepts().test(password);
        }
        return Digests.same(verified.getOrDefault(account.hash(), ""), Digests.sha256(pepper + password));
    }

    boolean verify(String name, String password) {
        if (wasVerified(name, password)) {
            return true;
        }
        Account account = accounts.get(name);
        String hash = account == null ? PasswordHash.OF_NOBODY : account.hash();
        boolean matches = PasswordHash.matches(password, hash);
        if (matches) {
            verified.put(hash, Digests.sha256(pepper + password));
        }
        return matches;
    }

    /** Adds or changes a user. Without a password, the old one stays. */
    public synchronized Identity put(String name, Role role, @Nullable String password) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.badRequest("A user's name is up to 64 letters, digits and . _ @ -");
        }
        if (role == Role.ANYONE) {
            throw Refusal.badRequest("A user's role is VIEWER, OPERATOR or ADMIN");
        }
        if (password == null ? !accounts.containsKey(name) : password.length() < SHORTEST_PASSWORD) {
            throw Refusal.badRequest("The user needs a password of at least " + SHORTEST_PASSWORD + " characters");
        }
        if (role != Role.ADMIN) {
            keepAnAdminBesides(name);
        }
        return store(new Identity(name, role), password);
    }

    /** Whether the server has yet to be given an admin of its own. */
    public boolean needsAdmin() {
        return find("admin").isEmpty()
                && accounts.values().stream()
                        .noneMatch(account -> account.identity().role() == Role.ADMIN);
    }

    /** The password of {@code admin}, as whoever starts the server has chosen it. */
    public synchronized void setAdminPassword(String password) {
        store(new Identity("admin", Role.ADMIN), password);
    }

    private Identity store(Identity identity, @Nullable String password) {
        String old = passwordVersion(identity.name());
        String hash = password == null ? old : PasswordHash.of(password);
        database.write(sql -> sql.update("MERGE INTO users VALUES (?, ?, ?)", identity.name(), identity.role(), hash));
        accounts.put(identity.name(), new Account(identity, hash));
        if (password != null) {
            verified.remove(old);
            verified.put(hash, Digests.sha256(pepper + password));
        }
        return identity;
    }

    public synchronized void remove(String name) {
        if (!accounts.containsKey(name)) {
            throw kettleLogins.containsKey(name)
                    ? Refusal.conflict(name + " is defined in Carte's password or configuration file. Remove it there")
                    : Refusal.notFound("There is no user " + name);
        }
        keepAnAdminBesides(name);
        database.write(sql -> sql.update("DELETE FROM users WHERE name = ?", name));
        verified.remove(passwordVersion(name));
        accounts.remove(name);
    }

    private void keepAnAdminBesides(String name) {
        if (list().stream()
                .noneMatch(user -> user.role() == Role.ADMIN && !user.name().equals(name))) {
            throw Refusal.conflict(name + " is the only admin. Add another first");
        }
    }
}
