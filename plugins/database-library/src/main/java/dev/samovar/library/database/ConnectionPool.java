package dev.samovar.library.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the connections of a top-level run between the files that it calls. Only one that its dialect can make like new
 * is kept. Taking one never waits, since all steps of a transformation hold theirs at once.
 */
final class ConnectionPool implements AutoCloseable {
    private static final int MOST_IDLE = 32;
    private static final long TRUSTED_NANOS = 500_000_000;
    private static final int PING_SECONDS = 5;

    private final Deque<Idle> idle = new ArrayDeque<>();
    private boolean closed;

    record Key(ConnectionSettings.Login login, ClassLoader drivers) {}

    record Pooled(Connection connection, Optional<Database.Action> reset) {}

    private record Idle(Key key, Pooled pooled, long since) {
        Connection connection() {
            return pooled.connection();
        }
    }

    Optional<Pooled> take(Key key) {
        for (Idle found = remove(key); found != null; found = remove(key)) {
            if (isAlive(found)) {
                return Optional.of(found.pooled());
            }
            discard(found.connection());
        }
        return Optional.empty();
    }

    synchronized void give(Key key, Pooled connection) {
        idle.addFirst(new Idle(key, connection, System.nanoTime()));
        if (closed || idle.size() > MOST_IDLE) {
            discard(idle.removeLast().connection());
        }
    }

    synchronized void drain() {
        idle.forEach(entry -> discard(entry.connection()));
        idle.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        drain();
    }

    static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            // Its work is already committed or given up.
        }
    }

    private synchronized @Nullable Idle remove(Key key) {
        for (Iterator<Idle> entries = idle.iterator(); entries.hasNext(); ) {
            Idle entry = entries.next();
            if (entry.key().equals(key)) {
                entries.remove();
                return entry;
            }
        }
        return null;
    }

    private static boolean isAlive(Idle entry) {
        try {
            return System.nanoTime() - entry.since() < TRUSTED_NANOS
                    || entry.connection().isValid(PING_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }
}
