package dev.samovar.library.database;

import dev.samovar.api.file.Transactional;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Lifetime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** One JDBC connection on loan from the pool. Those who share it synchronise on it. */
final class Session implements Transactional {
    final Connection connection;
    final ConnectionPool pool;
    private final ConnectionSettings settings;
    private final ConnectionPool.Key key;
    private final ConnectionPool.Pooled pooled;
    private boolean inTransaction;
    private volatile boolean reusable = true;
    private volatile boolean closed;

    Session(ConnectionSettings settings, Environment environment) {
        this.settings = settings;
        this.pool = environment.shared(
                Lifetime.TOP_LEVEL_RUN, ConnectionPool.class, ConnectionPool.class, ConnectionPool::new);
        this.key = new ConnectionPool.Key(settings.login(), Drivers.loader(settings, environment));
        this.pooled = pool.take(key).orElseGet(() -> connect(settings, environment));
        this.connection = pooled.connection();
        for (String sql : new SqlText(settings.attribute("SQL_CONNECT"), settings.dialect()).statements()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            } catch (SQLException e) {
                ConnectionPool.discard(connection);
                throw Failures.explain("run the connect-time SQL [" + sql + "]", settings.name(), e);
            }
        }
    }

    private static ConnectionPool.Pooled connect(ConnectionSettings settings, Environment environment) {
        Connection connection = Drivers.connect(settings, environment);
        try {
            return new ConnectionPool.Pooled(connection, settings.dialect().reset(connection, settings));
        } catch (SQLException e) {
            ConnectionPool.discard(connection);
            throw Failures.explain("open the connection '" + settings.name() + "'", settings.name(), e);
        }
    }

    synchronized boolean inTransaction() {
        return inTransaction;
    }

    synchronized void setTransactional(boolean on) {
        try {
            if (on != inTransaction) {
                connection.setAutoCommit(!on);
                inTransaction = on;
            }
        } catch (SQLException e) {
            throw Failures.explain((on ? "start" : "end") + " a transaction", settings.name(), e);
        }
    }

    @Override
    public synchronized void commit() {
        try {
            if (inTransaction) {
                connection.commit();
            }
        } catch (SQLException e) {
            throw Failures.explain("commit on the connection '" + settings.name() + "'", settings.name(), e);
        }
    }

    /** Does not take the lock, which the statement's thread holds. */
    void cancel(@Nullable Statement running) {
        // A cancel that arrives late must not hit the connection's next user.
        reusable = false;
        try {
            if (!closed) {
                settings.dialect().cancel(connection, running);
            }
        } catch (SQLException e) {
            // The statement has ended meanwhile, or will have to end by itself.
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            // Some drivers commit on close, and a script may have changed the mode behind our back.
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            if (reusable && pooled.reset().isPresent()) {
                pooled.reset().get().run();
                pool.give(key, pooled);
                return;
            }
        } catch (SQLException e) {
            // The connection is broken, and the server rolls back.
        }
        ConnectionPool.discard(connection);
    }
}
