package org.pentaho.di.core.database;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.database.Changes;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.ResultReader;
import dev.samovar.library.kettle.FieldValues;
import dev.samovar.library.kettle.RowReader;
import dev.samovar.library.kettle.UserCodeScope;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.RowMetaAndData;
import org.pentaho.di.core.exception.KettleDatabaseException;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.core.logging.RunObject;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;

/** A connection that users' code opens. One that it leaves open is closed, without a commit, when its step ends. */
public class Database extends RunObject {
    private final RunContext context;
    private final DatabaseMeta meta;
    private final IdentityHashMap<ResultSet, ResultReader> readers = new IdentityHashMap<>();
    private dev.samovar.library.database.@Nullable Database open;
    private @Nullable RowMetaInterface lastLayout;
    private int queryLimit;

    public Database(DatabaseMeta meta) {
        this(null, meta);
    }

    public Database(@Nullable LoggingObjectInterface parent, DatabaseMeta meta) {
        this(meta, parent instanceof RunObject known ? known.runContext() : UserCodeScope.run());
    }

    private Database(DatabaseMeta meta, RunContext context) {
        super(context, context.variables().copy());
        this.context = context;
        this.meta = requireNonNull(meta, "The connection was not found");
    }

    public DatabaseMeta getDatabaseMeta() {
        return meta;
    }

    public void connect() throws KettleDatabaseException {
        if (open == null) {
            try {
                open = dev.samovar.library.database.Database.openSeparately(
                        context, ConnectionSettings.of(meta.expanded(), context));
            } catch (SamovarException e) {
                throw new KettleDatabaseException(e.getMessage(), e);
            }
            leftOpen().add(open);
        }
    }

    public void connect(@Nullable String partitionId) throws KettleDatabaseException {
        connect();
    }

    /** Commits, as Kettle does, unless the run has failed or was stopped. */
    public void disconnect() {
        if (open != null) {
            leftOpen().remove(open);
            try (var closing = open) {
                open = null;
                readers.clear();
                closing.call("commit", () -> !context.isStopped() && commit(closing.jdbc()));
            }
        }
    }

    public @Nullable Connection getConnection() {
        return open == null ? null : open.jdbc();
    }

    public java.sql.DatabaseMetaData getDatabaseMetaData() throws KettleDatabaseException {
        return call(
                "read the database's properties", database -> database.jdbc().getMetaData());
    }

    public void setAutoCommit(boolean on) throws KettleDatabaseException {
        call("set the commit mode", database -> {
            database.jdbc().setAutoCommit(on);
            return true;
        });
    }

    /** Any size above 0 turns auto-commit off. */
    public void setCommit(int size) {
        try {
            setAutoCommit(size <= 0);
        } catch (KettleDatabaseException e) {
            throw new SamovarException(ErrorCode.DATABASE, String.valueOf(e.getMessage()), e);
        }
    }

    public void commit() throws KettleDatabaseException {
        call("commit", database -> commit(database.jdbc()));
    }

    public void commit(boolean force) throws KettleDatabaseException {
        commit();
    }

    private static boolean commit(Connection connection) throws SQLException {
        if (!connection.isClosed() && !connection.getAutoCommit()) {
            connection.commit();
        }
        return true;
    }

    public void rollback() throws KettleDatabaseException {
        call("roll back", database -> {
            if (!database.jdbc().getAutoCommit()) {
                database.jdbc().rollback();
            }
            return true;
        });
    }

    public void setQueryLimit(int rows) {
        queryLimit = rows;
    }

    public PreparedStatement prepareSQL(String sql) throws KettleDatabaseException {
        return call(
                "prepare [" + sql + "]",
                database -> database.watch(database.jdbc().prepareStatement(sql)));
    }

    public void closePreparedStatement(PreparedStatement statement) throws KettleDatabaseException {
        call("close a statement", database -> {
            statement.close();
            return true;
        });
    }

    public Result execStatement(String sql) throws KettleDatabaseException {
        return resultOf(call("run a statement", database -> database.execute(sql)));
    }

    public Result execStatement(String sql, RowMetaInterface layout, @Nullable Object[] values)
            throws KettleDatabaseException {
        return resultOf(call("run a statement", database -> database.execute(sql, rowOf(layout, values))));
    }

    public Result execStatements(String script) throws KettleDatabaseException {
        return resultOf(call("run a script", database -> database.executeScript(script)));
    }

    public ResultSet openQuery(String sql) throws KettleDatabaseException {
        return call("run the query [" + sql + "]", database -> {
            Statement statement = database.watch(database.jdbc().createStatement());
            statement.setMaxRows(queryLimit);
            return opened(database, statement.executeQuery(sql));
        });
    }

    public ResultSet openQuery(String sql, RowMetaInterface layout, @Nullable Object[] values)
            throws KettleDatabaseException {
        PreparedStatement statement = prepareSQL(sql);
        return call("run the query [" + sql + "]", database -> {
            statement.setMaxRows(queryLimit);
            database.parameters().bindRow(statement, 1, rowOf(layout, values).batch(), 0);
            return opened(database, statement.executeQuery());
        });
    }

    private ResultSet opened(dev.samovar.library.database.Database database, ResultSet rows) throws SQLException {
        rows.getStatement().closeOnCompletion();
        startReading(database, rows);
        return rows;
    }

    private void startReading(dev.samovar.library.database.Database database, ResultSet rows) throws SQLException {
        // The code may close a result itself, without closeQuery.
        for (Iterator<ResultSet> known = readers.keySet().iterator(); known.hasNext(); ) {
            if (known.next().isClosed()) {
                known.remove();
            }
        }
        ResultReader reader = new ResultReader(rows.getMetaData(), database.settings());
        readers.put(rows, reader);
        lastLayout = RowMeta.of(reader.schema());
    }

    /** The next row, or null after the last. */
    public @Nullable Object @Nullable [] getRow(ResultSet rows) throws KettleDatabaseException {
        return call("read a row", database -> {
                    if (!readers.containsKey(rows)) {
                        startReading(database, rows);
                    }
                    if (!rows.next()) {
                        return Optional.<Batch>empty();
                    }
                    ResultReader reader = requireNonNull(readers.get(rows));
                    reader.add(rows);
                    return Optional.of(reader.build());
                })
                .map(batch -> RowReader.arrayOf(batch, 0))
                .orElse(null);
    }

    public void closeQuery(ResultSet rows) throws KettleDatabaseException {
        readers.remove(rows);
        call("close a query", database -> {
            rows.close();
            return true;
        });
    }

    /** At most {@code limit} rows, or all if that is 0. */
    public List<@Nullable Object[]> getRows(String sql, int limit) throws KettleDatabaseException {
        return query(sql, null, limit);
    }

    /** The first row. Without one, its data is null. */
    public RowMetaAndData getOneRow(String sql) throws KettleDatabaseException {
        return first(query(sql, null, 1));
    }

    public RowMetaAndData getOneRow(String sql, RowMetaInterface layout, @Nullable Object[] values)
            throws KettleDatabaseException {
        return first(query(sql, rowOf(layout, values), 1));
    }

    @SuppressWarnings("NullAway") // Kettle's callers test the data for null.
    private RowMetaAndData first(List<@Nullable Object[]> rows) {
        return new RowMetaAndData(lastLayout, rows.isEmpty() ? null : rows.get(0));
    }

    private List<@Nullable Object[]> query(String sql, dev.samovar.api.data.@Nullable Row values, int limit)
            throws KettleDatabaseException {
        return call("run a query", database -> {
            List<@Nullable Object[]> rows = new ArrayList<>();
            try (Cursor cursor = database.query(sql, values, limit)) {
                lastLayout = RowMeta.of(cursor.schema());
                for (Batch batch : cursor.toList()) {
                    batch.rows().forEach(row -> rows.add(RowReader.arrayOf(batch, row.index())));
                }
            }
            return rows;
        });
    }

    /** The layout of the last query's rows. */
    public @Nullable RowMetaInterface getReturnRowMeta() {
        return lastLayout;
    }

    public boolean checkTableExists(String table) throws KettleDatabaseException {
        return checkTableExists(null, table);
    }

    public boolean checkTableExists(@Nullable String schema, String table) throws KettleDatabaseException {
        return call(
                "look for a table",
                database -> database.table(Const.nullToEmpty(schema), table).exists());
    }

    private static dev.samovar.api.data.Row rowOf(RowMetaInterface layout, @Nullable Object[] values) {
        Schema schema = RowMeta.schemaOf(layout);
        return Batch.ofRow(schema, FieldValues.fit(schema, values)).row(0);
    }

    private static Result resultOf(Changes changes) {
        Result result = new Result();
        result.setNrLinesRead(changes.read());
        result.setNrLinesOutput(changes.inserted());
        result.setNrLinesUpdated(changes.updated());
        result.setNrLinesDeleted(changes.deleted());
        return result;
    }

    private interface Work<T> {
        T run(dev.samovar.library.database.Database database) throws SQLException;
    }

    private <T> T call(String action, Work<T> work) throws KettleDatabaseException {
        var database = open;
        if (database == null) {
            throw new KettleDatabaseException("Call connect() on '" + meta + "' first");
        }
        try {
            return database.call(action, () -> work.run(database));
        } catch (SamovarException e) {
            throw new KettleDatabaseException(e.getMessage(), e);
        }
    }

    private Set<dev.samovar.library.database.Database> leftOpen() {
        return context.shared(
                        Lifetime.STEP,
                        LeftOpen.class,
                        LeftOpen.class,
                        () -> new LeftOpen(ConcurrentHashMap.newKeySet()))
                .databases();
    }

    private record LeftOpen(Set<dev.samovar.library.database.Database> databases) implements AutoCloseable {
        @Override
        public void close() {
            databases.forEach(dev.samovar.library.database.Database::close);
        }
    }
}
