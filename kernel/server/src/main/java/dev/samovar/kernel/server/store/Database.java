package dev.samovar.kernel.server.store;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.h2.jdbc.JdbcConnection;

/**
 * The server's H2 database. One thread does all the work, in the order in which it was asked for: H2 closes its file
 * when a thread that uses it is interrupted, and writes that wait together reach the file together. Thread-safe.
 */
public final class Database implements AutoCloseable {
    private final Path file;
    private final Connection connection;
    private final Sql sql;
    private final BlockingQueue<Task<?>> queue = new LinkedBlockingQueue<>();
    private final Thread thread = new Thread(this::work, "samovar database");
    private boolean closed;

    /** One transaction. */
    @FunctionalInterface
    public interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private record Task<T>(Work<T> work, boolean writes, boolean isLast, CompletableFuture<T> done) {}

    public Database(Path folder) {
        file = folder.toAbsolutePath().resolve("state.mv.db");
        if (file.toString().contains(";")) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "H2 cannot open a path with a semicolon: " + file);
        }
        try {
            // Not through a Driver, which would register itself with the DriverManager that users' code sees.
            connection = new JdbcConnection(
                    "jdbc:h2:file:" + file.resolveSibling("state")
                            + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;CACHE_SIZE=8192;QUERY_CACHE_SIZE=64",
                    new Properties(),
                    "sa",
                    "",
                    false);
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw e.getErrorCode() == org.h2.api.ErrorCode.DATABASE_ALREADY_OPEN_1
                    ? new SamovarException(
                            ErrorCode.DATABASE,
                            "Another server is using " + folder + ". Give each server its own SAMOVAR_HOME")
                    : failure(e);
        }
        sql = new Sql(connection);
        thread.setDaemon(true);
        thread.start();
        try {
            write(transaction -> Migrations.apply(transaction, file));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public <T> T read(Work<T> work) {
        return await(submit(new Task<>(work, false, false, new CompletableFuture<>())));
    }

    /** Returns once the change would survive the death of the process. */
    public <T> T write(Work<T> work) {
        return await(writeLater(work));
    }

    /** What depends on the result must not use the database in turn, unless it moves to another thread. */
    public <T> CompletableFuture<T> writeLater(Work<T> work) {
        return submit(new Task<>(work, true, false, new CompletableFuture<>()));
    }

    private synchronized <T> CompletableFuture<T> submit(Task<T> task) {
        if (closed) {
            task.done().completeExceptionally(new SamovarException(ErrorCode.DATABASE, file + " is closed"));
        } else {
            closed = task.isLast();
            queue.add(task);
        }
        return task.done();
    }

    private static <T> T await(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void work() {
        List<Task<?>> tasks = new ArrayList<>();
        while (tasks.isEmpty() || !tasks.get(tasks.size() - 1).isLast()) {
            tasks.clear();
            try {
                tasks.add(queue.take());
            } catch (InterruptedException e) {
                continue; // Only closing ends this thread.
            }
            queue.drainTo(tasks);
            List<Runnable> written = new ArrayList<>();
            tasks.forEach(task -> run(task, written));
            try {
                if (!written.isEmpty()) {
                    sql.update("CHECKPOINT");
                }
                written.forEach(Runnable::run);
            } catch (SQLException | RuntimeException | Error e) {
                tasks.forEach(task -> task.done().completeExceptionally(failure(e)));
            }
        }
    }

    private <T> void run(Task<T> task, List<Runnable> written) {
        try {
            T result = task.work().run(sql);
            connection.commit();
            if (task.writes()) {
                written.add(() -> task.done().complete(result));
            } else {
                task.done().complete(result);
            }
        } catch (SQLException | RuntimeException | Error e) {
            try {
                connection.rollback();
            } catch (SQLException second) {
                e.addSuppressed(second);
            }
            task.done().completeExceptionally(e instanceof RuntimeException ? e : failure(e));
        }
    }

    private SamovarException failure(Throwable cause) {
        return new SamovarException(ErrorCode.DATABASE, "Cannot use " + file + ": " + cause.getMessage(), cause);
    }

    @Override
    public void close() {
        try (connection) {
            await(submit(new Task<>(unused -> true, true, true, new CompletableFuture<>())));
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
