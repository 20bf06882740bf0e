package dev.samovar.kernel.server.auth;

import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Turns a password, a token or a browser's session into an {@link Identity}. Thread-safe. */
public final class Logins {
    public static final Duration SESSION_LENGTH = Duration.ofHours(12);
    private static final int MOST_SESSIONS = 10_000;

    private final Users users;
    private final Tokens tokens;
    private final Clock clock;
    private final Throttle throttle;
    private final Map<String, Session> sessions = new LinkedHashMap<>();
    /** One slow hash at a time: guesses cannot take the processors from the runs, nor outrun the throttle. */
    private final Object hashing = new Object();

    private final Semaphore waitingToHash = new Semaphore(64);

    private record Session(String user, String passwordVersion, Instant expires) {}

    public Logins(Users users, Tokens tokens, Clock clock) {
        this.users = users;
        this.tokens = tokens;
        this.clock = clock;
        this.throttle = new Throttle(clock);
    }

    public Optional<Identity> byPassword(String address, String name, String password) {
        throttle.check(address, name);
        if (!users.wasVerified(name, password) && !verifySlowly(address, name, password)) {
            return Optional.empty();
        }
        throttle.succeeded(address, name);
        return users.find(name);
    }

    private boolean verifySlowly(String address, String name, String password) {
        if (!waitingToHash.tryAcquire()) {
            // Counted, or the quick check would be a way to guess without limit.
            throttle.failed(address, name);
            throw new Refusal(429, "Too many logins at once. Try again shortly");
        }
        try {
            synchronized (hashing) {
                throttle.check(address, name);
                boolean right = users.verify(name, password);
                if (!right) {
                    throttle.failed(address, name);
                }
                return right;
            }
        } finally {
            waitingToHash.release();
        }
    }

    public Optional<Identity> byToken(String secret) {
        return tokens.identify(secret);
    }

    /** A session ends with its time, its user or its user's password. */
    public synchronized Optional<Identity> bySession(String secret) {
        return Optional.ofNullable(sessions.get(Digests.sha256(secret)))
                .filter(session -> session.expires().isAfter(clock.instant())
                        && session.passwordVersion().equals(users.passwordVersion(session.user())))
                .flatMap(session -> users.find(session.user()));
    }

    /** Returns the secret for the cookie. */
    public synchronized String openSession(Identity user) {
        String secret = Digests.random(32);
        sessions.put(
                Digests.sha256(secret),
                new Session(
                        user.name(),
                        users.passwordVersion(user.name()),
                        clock.instant().plus(SESSION_LENGTH)));
        if (sessions.size() > MOST_SESSIONS) {
            sessions.remove(sessions.keySet().iterator().next());
        }
        return secret;
    }

    public synchronized void closeSession(String secret) {
        sessions.remove(Digests.sha256(secret));
    }
}
