package dev.samovar.kernel.server.auth;

import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.store.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** API tokens. Only their hashes are kept. A token has no more rights than its owner has now. Thread-safe. */
public final class Tokens {
    /** Lets secret scanners find a token, and names its format. */
    private static final String PREFIX = "smv1_";

    private final Database database;
    private final Users users;
    private final Clock clock;
    private final Map<String, Token> byHash = new ConcurrentHashMap<>();

    public record Token(
            String id,
            String name,
            String owner,
            Role role,
            Instant created,
            @Nullable Instant expires) {}

    /** The only time that the secret is shown. */
    public record IssuedToken(Token token, String secret) {}

    public Tokens(Database database, Users users, Clock clock) {
        this.database = database;
        this.users = users;
        this.clock = clock;
        database.read(sql -> sql.list(
                        "SELECT secret_hash, token FROM tokens",
                        row -> Map.entry(row.getString(1), Json.read(row.getString(2), Token.class))))
                .forEach(stored -> byHash.put(stored.getKey(), stored.getValue()));
    }

    public IssuedToken issue(Identity owner, String name, Role role, @Nullable Instant expires) {
        if (role == Role.ANYONE || !owner.role().includes(role)) {
            throw Refusal.forbidden("A token's role lies between VIEWER and your own");
        }
        Token token = new Token(Digests.random(8), name, owner.name(), role, clock.instant(), expires);
        String secret = PREFIX + Digests.random(32);
        String hash = Digests.sha256(secret);
        database.write(sql -> sql.update("INSERT INTO tokens VALUES (?, ?, ?)", token.id(), hash, Json.text(token)));
        byHash.put(hash, token);
        return new IssuedToken(token, secret);
    }

    /** An admin sees everyone's. */
    public List<Token> visibleTo(Identity caller) {
        return byHash.values().stream()
                .filter(token -> caller.role() == Role.ADMIN || token.owner().equals(caller.name()))
                .sorted(Comparator.comparing(Token::created))
                .toList();
    }

    public void revoke(Token token) {
        database.write(sql -> sql.update("DELETE FROM tokens WHERE id = ?", token.id()));
        byHash.values().remove(token);
    }

    public void revokeAllOf(String owner) {
        byHash.values().stream().filter(token -> token.owner().equals(owner)).forEach(this::revoke);
    }

    Optional<Identity> identify(String secret) {
        return Optional.ofNullable(byHash.get(Digests.sha256(secret)))
                .filter(token -> token.expires() == null || token.expires().isAfter(clock.instant()))
                .flatMap(token -> users.find(token.owner())
                        .map(owner -> owner.role().includes(token.role())
                                ? new Identity(owner.name(), token.role())
                                : owner));
    }
}
