package dev.samovar.library.database;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.Transactional;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.RunContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An open connection. Each statement commits by itself until {@link #begin}; closing rolls back what is not committed.
 * Failures are {@link SamovarException}s, and a stop of the run cancels the running statement. For one thread at a time.
 *
 * <pre>{@code
 * try (Database database = Database.openSeparately(context, "Warehouse");
 *         Cursor rows = database.query("SELECT id FROM orders")) {
 *     for (Batch batch = rows.next(); batch != null; batch = rows.next()) { ... }
 * }
 * }</pre>
 */
public final class Database implements Transactional {
    private static final int MOST_PREPARED = 100;

    private final RunContext context;
    private final ConnectionSettings settings;
    private final Session session;
    private final boolean joined;
    private final Parameters parameters;
    private final Set<Database> cancelledOnStop;
    private final Map<Prepared, PreparedStatement> prepared = new LinkedHashMap<>(16, 0.75f, true);
    private volatile @Nullable Statement running;
    private @Nullable Names names;

    /** Work on the JDBC connection. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object> {
        T run() throws SQLException;
    }

    /** Work without a result. */
    @FunctionalInterface
    public interface Action {
        void run() throws SQLException;
    }

    private record Prepared(String sql, boolean returnsKeys) {}

    /** One stop action for a step, however often its script connects. */
    private static final class Open {
        final Set<Database> databases = ConcurrentHashMap.newKeySet();

        Open(RunContext context) {
            context.onStop(() -> databases.forEach(database -> database.session.cancel(database.running)));
        }
    }

    private Database(RunContext context, ConnectionSettings settings, Session session, boolean joined) {
        this.context = context;
        this.settings = settings;
        this.session = session;
        this.joined = joined;
        this.parameters = new Parameters(settings, context.variables());
        this.cancelledOnStop = context.shared(Lifetime.STEP, context, Open.class, () -> new Open(context)).databases;
        cancelledOnStop.add(this);
    }

    /**
     * Opens a step's or entry's connection, which the engine commits and closes with it. In a transformation that is
     * "database transactional", all steps share one transaction, and it ends with the transformation.
     */
    public static Database open(RunContext context, String connection) {
        return open(context, ConnectionSettings.named(connection, context));
    }

    public static Database open(RunContext context, ConnectionSettings settings) {
        Execution owner = context.execution();
        if (!isTransactional(owner)) {
            return context.own(openSeparately(context, settings));
        }
        // As in Kettle, a transactional transformation that another one calls is part of its transaction.
        while (owner.caller().filter(Database::isTransactional).isPresent()) {
            owner = owner.caller().orElseThrow();
        }
        Session shared = owner.shared(
                List.of(settings.name(), settings.login()), Session.class, () -> new Session(settings, context));
        Database database = context.own(new Database(context, settings, shared, true));
        database.begin();
        return database;
    }

    private static boolean isTransactional(Execution run) {
        return !run.file().isJob() && run.file().info().flag("unique_connections", false);
    }

    /** Opens a connection that is in no one else's transaction. The caller closes it. */
    public static Database openSeparately(RunContext context, String connection) {
        return openSeparately(context, ConnectionSettings.named(connection, context));
    }

    public static Database openSeparately(RunContext context, ConnectionSettings settings) {
        return new Database(context, settings, new Session(settings, context), false);
    }

    public ConnectionSettings settings() {
        return settings;
    }

    public Dialect dialect() {
        return settings.dialect();
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The driver's own connection. Use it inside {@link #call}, and do not close it. */
    public Connection jdbc() {
        return session.connection;
    }

    /** Whether it is part of a transformation's one transaction, which {@link #commit} leaves open. */
    public boolean isJoined() {
        return joined;
    }

    /** From now on, changes count only once they are committed. */
    public void begin() {
        session.setTransactional(true);
    }

    @Override
    public void commit() {
        if (!joined) {
            session.commit();
        }
    }

    /** Commits, and lets each statement commit by itself again. */
    public void end() {
        if (!joined) {
            session.setTransactional(false);
        }
    }

    /** Undoes what is not committed. A transformation's one transaction is undone only by its failure. */
    public void rollback() {
        if (!joined && session.inTransaction()) {
            perform("roll back", jdbc()::rollback);
        }
    }

    /** Does JDBC work with the connection to itself. {@code action} explains a failure: "insert into orders". */
    public <T extends @Nullable Object> T call(String action, Work<T> work) {
        synchronized (session) {
            try {
                return work.run();
            } catch (SQLException e) {
                context.throwIfStopped();
                throw Failures.explain(action, settings.name(), e);
            }
        }
    }

    public void perform(String action, Action work) {
        call(action, () -> {
            work.run();
            return true;
        });
    }

    /** Does work that is undone as a whole if it throws, and then leaves an open transaction usable. */
    public <T extends @Nullable Object> T atomically(Supplier<T> work) {
        synchronized (session) {
            if (!session.inTransaction()) {
                return work.get();
            }
            Savepoint start = call("set a savepoint", jdbc()::setSavepoint);
            T result;
            try {
                result = work.get();
            } catch (SamovarException failure) {
                try {
                    jdbc().rollback(start);
                    release(start);
                } catch (SQLException e) {
                    // Without a cause it counts as no mere refusal: the transaction is gone.
                    throw new SamovarException(failure.code(), failure.getMessage());
                }
                throw failure;
            }
            perform("release a savepoint", () -> release(start));
            return result;
        }
    }

    /** Runs a statement that may well fail, so that a failure does not take an open transaction with it. */
    public <T extends @Nullable Object> T tentatively(Supplier<T> statement) {
        return dialect().has(Dialect.Feature.FAILURE_ABORTS_TRANSACTION) ? atomically(statement) : statement.get();
    }

    private void release(Savepoint savepoint) throws SQLException {
        if (dialect().releasesSavepoints()) {
            jdbc().releaseSavepoint(savepoint);
        }
    }

    /** A statement that is prepared once and closed with the connection. It is the one that a stop cancels. */
    public PreparedStatement prepare(String sql) throws SQLException {
        return prepare(sql, false);
    }

    public PreparedStatement prepare(String sql, boolean returnsKeys) throws SQLException {
        Prepared key = new Prepared(sql, returnsKeys);
        PreparedStatement statement = prepared.get(key);
        if (statement == null) {
            if (prepared.size() == MOST_PREPARED) {
                requireNonNull(prepared.remove(prepared.keySet().iterator().next()))
                        .close();
            }
            statement = returnsKeys
                    ? jdbc().prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                    : jdbc().prepareStatement(sql);
            prepared.put(key, statement);
        }
        return watch(statement);
    }

    /** Makes this the statement that a stop cancels. */
    public <S extends Statement> S watch(S statement) {
        running = statement;
        context.throwIfStopped();
        return statement;
    }

    public Cursor query(String sql) {
        return query(sql, null, 0);
    }

    /**
     * Starts a query, whose rows stream. Close the cursor before the next query with the same text.
     *
     * @param values one for each {@code ?}, or null to send the text as it is
     * @param limit the most rows, or 0 for all
     */
    public Cursor query(String sql, @Nullable Row values, int limit) {
        return query(sql, values, limit, true);
    }

    /** Without {@code streams}, the driver may read the whole result at once, which can save a round trip. */
    public Cursor query(String sql, @Nullable Row values, int limit, boolean streams) {
        String action = "run the query [" + sql + "]";
        return call(action, () -> {
            Statement statement = values == null ? watch(jdbc().createStatement()) : prepare(sql);
            // Such a driver streams only in a transaction, which here lasts as long as the query.
            boolean ownTransaction =
                    streams && dialect().has(Dialect.Feature.STREAMS_IN_TRANSACTION) && jdbc().getAutoCommit();
            Cursor.Ending ending = () -> {
                if (values == null) {
                    statement.close();
                }
                if (ownTransaction) {
                    jdbc().setAutoCommit(true);
                }
            };
            try {
                if (ownTransaction) {
                    jdbc().setAutoCommit(false);
                }
                statement.setMaxRows(Math.max(0, limit));
                dialect().stream(statement, this);
                ResultSet rows = values == null
                        ? statement.executeQuery(sql)
                        : bound((PreparedStatement) statement, values).executeQuery();
                return new Cursor(this, action, statement, rows, ending);
            } catch (SQLException e) {
                try {
                    ending.run();
                } catch (SQLException also) {
                    e.addSuppressed(also);
                }
                throw e;
            }
        });
    }

    /** The first value of a query's first row. Null, and no row, are 0. */
    public long queryNumber(String sql) {
        return call("run the query [" + sql + "]", () -> {
            try (ResultSet rows = prepare(sql).executeQuery()) {
                return rows.next() ? rows.getLong(1) : 0;
            }
        });
    }

    /** The fields of a query. Only if the driver cannot tell otherwise is it run, with these values for its placeholders. */
    public Schema describe(String sql, Batch samples) {
        Optional<Schema> told = dialect().has(Dialect.Feature.LOOSE_TYPES)
                ? Optional.empty()
                : call("prepare the query [" + sql + "]", () -> {
                    ResultSetMetaData columns =
                            bound(prepare(sql), samples.row(0)).getMetaData();
                    return columns == null || columns.getColumnCount() == 0
                            ? Optional.empty()
                            : Optional.of(new ResultReader(columns, settings).schema());
                });
        for (int row = 0; told.isEmpty(); row++) {
            try (Cursor cursor = query(sql, samples.row(row), 1)) {
                told = cursor.next() != null || row == samples.size() - 1 ? Optional.of(cursor.schema()) : told;
            }
        }
        return told.get();
    }

    /** Runs a text as one statement, without its comments. */
    public Changes execute(String sql) {
        return execute(sql, null);
    }

    public Changes execute(String sql, @Nullable Row values) {
        return run(new SqlText(sql, dialect()).withoutComments().strip(), values, false);
    }

    /** Runs each statement of a script, up to the first that fails. */
    public Changes executeScript(String script) {
        return executeScript(script, null);
    }

    /** As in Kettle, every statement is given the same values. */
    public Changes executeScript(String script, @Nullable Row values) {
        Changes changes = Changes.NONE;
        for (String sql : new SqlText(script, dialect()).statements()) {
            changes = changes.plus(run(sql, values, true));
        }
        return changes;
    }

    private Changes run(String sql, @Nullable Row values, boolean countsReads) {
        if (sql.isEmpty()) {
            return Changes.NONE;
        }
        String[] words = sql.substring(0, Math.min(sql.length(), 40))
                .toUpperCase(Locale.ROOT)
                .split("\\W+", 3);
        if (words.length > 1 && words[1].equals("DATABASE")) {
            // A database cannot be dropped, renamed or copied while idle connections to it are kept.
            session.pool.drain();
        }
        return call("run the statement [" + sql + "]", () -> {
            if (values != null) {
                PreparedStatement statement = bound(prepare(sql), values);
                return count(statement, statement.execute(), words[0], countsReads);
            }
            try (Statement statement = watch(jdbc().createStatement())) {
                return count(statement, statement.execute(sql), words[0], countsReads);
            }
        });
    }

    private static Changes count(Statement statement, boolean hasRows, String verb, boolean countsReads)
            throws SQLException {
        if (!hasRows) {
            return Changes.of(verb, statement.getUpdateCount());
        }
        long read = 0;
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                read++;
            }
        }
        return new Changes(countsReads && verb.equals("SELECT") ? read : 0, 0, 0, 0);
    }

    private PreparedStatement bound(PreparedStatement statement, Row values) throws SQLException {
        parameters.bindRow(statement, 1, values.batch(), values.index());
        return statement;
    }

    /** Quotes names as this connection needs them. */
    public Names names() {
        if (names == null) {
            names = call("read the database's properties", () -> Names.of(jdbc(), settings));
        }
        return names;
    }

    /** Looks a table up, in the connection's preferred schema if {@code schema} is "". It need not exist. */
    public Table table(String schema, String name) {
        return Table.find(this, schema, name);
    }

    /** Draws the next values of a sequence. */
    public long[] nextValues(String schema, String sequence, int count) {
        return dialect()
                .bulk(this)
                .nextValues(names().spellings(schema, sequence).get(0), count);
    }

    /** Empties a table that is about to be loaded, in the open transaction wherever the database can do that. */
    public void emptyBeforeLoad(Table table) {
        execute(
                joined
                        ? "DELETE FROM " + table.sql()
                        : call("empty " + table, () -> dialect().emptyBeforeLoad(table, this)));
    }

    @Override
    public void close() {
        cancelledOnStop.remove(this);
        synchronized (session) {
            for (PreparedStatement statement : prepared.values()) {
                try {
                    statement.close();
                } catch (SQLException e) {
                    // It goes with its connection.
                }
            }
            prepared.clear();
            if (!joined) {
                session.close();
            }
        }
    }
}
