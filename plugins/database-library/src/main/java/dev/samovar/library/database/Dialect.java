package dev.samovar.library.database;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one kind of database. The defaults are standard SQL and JDBC, and are safe everywhere. One
 * instance serves all threads.
 *
 * <p>An {@link dev.samovar.api.run.Extension} at {@link #POINT} has two kinds of id: the {@code <type>} of Kettle's
 * connections, such as "POSTGRESQL", and the start of its URLs, such as "jdbc:postgresql". The type says how a URL is
 * made. The URL says which dialect is spoken, so that generic and JNDI connections get the right one too.
 */
public interface Dialect {
    String POINT = "database-dialect";

    /** What a database can do beyond the defaults, or does otherwise. */
    enum Feature {
        /** A backslash escapes the next character in a string. */
        BACKSLASH_ESCAPES,
        /** {@code E'...'} strings, in which a backslash escapes. */
        ESCAPE_STRINGS,
        DOLLAR_QUOTES,
        HASH_COMMENTS,
        NESTED_COMMENTS,
        BRACKET_NAMES,
        /** After a failed statement, nothing works until a rollback. */
        FAILURE_ABORTS_TRANSACTION,
        /** The driver reads a whole result into memory unless a transaction is open. */
        STREAMS_IN_TRANSACTION,
        /** One lock serves the whole database: an open query or transaction keeps other connections from writing. */
        ONE_LOCK,
        /** The driver gives the generated keys of every row in a batch. */
        KEYS_OF_BATCHES,
        /** A key column that is not given a value cannot number itself. */
        NO_IDENTITY_COLUMNS,
        /** A column that numbers itself refuses to be given a value. */
        IDENTITY_REFUSES_VALUES,
        /** A column that numbers itself takes 0 for a request to do so. */
        IDENTITY_REPLACES_ZERO,
        /** Texts with different letters, case apart, are never equal. */
        TELLS_LETTERS_APART,
        /** Unquoted names are stored in lower case. */
        LOWER_CASE_NAMES,
        /** The driver shifts old dates unless they are given and taken as local times. */
        LOCAL_TIMES,
        /** Kettle quotes both parts of a name that has a schema. */
        QUOTES_QUALIFIED_NAMES,
        /** A column may hold values of other types than its own. */
        LOOSE_TYPES
    }

    /** Where a connection leads, with variables expanded. {@code port} is "" if none is given. */
    record Address(String host, String port, String database, Map<String, String> attributes) {
        /** "host:port", or the host alone. */
        public String authority() {
            return port.isEmpty() ? host : host + ":" + port;
        }
    }

    String url(Address address);

    /** The driver classes that serve it, best first. */
    List<String> driverClasses();

    /** The jar that a user must drop in if there is no driver, for a message. */
    default String driverJar() {
        return "the database's JDBC driver";
    }

    default boolean has(Feature feature) {
        return false;
    }

    /** Called before one of its drivers is loaded. */
    default void beforeLoading() {}

    /** Connects, after fitting the URL and the options, which it may change, to the driver that was found. */
    default @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        return driver.connect(url, options);
    }

    /** Given a new connection: what makes it like new again after use. Without that, it is not pooled. */
    default Optional<Database.Action> reset(Connection fresh, ConnectionSettings settings) throws SQLException {
        return Optional.empty();
    }

    /** Called on another thread than the one that runs the statement. */
    default void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (running != null && !running.isClosed()) {
            running.cancel();
        }
    }

    /** Asks the driver to fetch a query's rows as they are read. */
    default void stream(Statement query, Database database) throws SQLException {
        int limit = query.getMaxRows();
        query.setFetchSize(limit > 0 ? Math.min(limit, Batch.TARGET_ROWS) : Batch.TARGET_ROWS);
    }

    /** Called before a streaming query is closed with rows unread. */
    default void abandon(Statement query) throws SQLException {}

    /** Corrects the field that JDBC's types alone give for a column. */
    default Field field(Field standard, ResultSetMetaData columns, int column, ConnectionSettings settings)
            throws SQLException {
        return standard;
    }

    default @Nullable Timestamp timestamp(ResultSet rows, int column, ConnectionSettings settings) throws SQLException {
        return rows.getTimestamp(column);
    }

    /** The character around a quoted name, or "" if names cannot be quoted. */
    default String nameQuote(Connection connection) throws SQLException {
        return connection.getMetaData().getIdentifierQuoteString().strip();
    }

    /** The character around a quoted name in a script that is written without a connection. */
    default String scriptQuote() {
        return "\"";
    }

    /** Runs generated statements for many rows, in the database's fastest safe way. */
    default Bulk bulk(Database database) {
        return new Bulk(database);
    }

    /** A date in a script. {@code text} is what its field's mask makes of it. */
    default String dateLiteral(Date date, String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    default String binaryLiteral(byte[] bytes) {
        return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }

    /** A string literal. */
    default String literal(String text) {
        return "'" + (has(Feature.BACKSLASH_ESCAPES) ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
    }

    /** A query for the next value of a sequence, whose name is quoted. */
    default String nextValue(String sequence) {
        return "SELECT NEXT VALUE FOR " + sequence;
    }

    /** The statement that empties a table for good. */
    default String truncate(String table) {
        return "TRUNCATE TABLE " + table;
    }

    /** The statement that empties a table before it is loaded. Best is one that a rollback undoes. */
    default String emptyBeforeLoad(Table table, Database database) throws SQLException {
        return truncate(table.sql());
    }

    /** Whether changes to this table can be rolled back to a savepoint. */
    default boolean canUndo(Table table, Database database) throws SQLException {
        return database.jdbc().getMetaData().supportsSavepoints();
    }

    /** Whether a savepoint is released once it has served. */
    default boolean releasesSavepoints() {
        return true;
    }

    /** The column type for a field in a {@code CREATE TABLE} statement. */
    default String columnType(Field field, ConnectionSettings settings) {
        return ColumnTypes.STANDARD.of(field, settings);
    }
}
