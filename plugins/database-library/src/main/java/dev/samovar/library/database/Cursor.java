package dev.samovar.library.database;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. It closes by itself after the last. */
public final class Cursor implements AutoCloseable {
    private static final long LONGEST_WAIT_NANOS = 200_000_000;
    private static final long MOST_BYTES = 4 << 20;

    private final Database database;
    private final String action;
    private final Statement statement;
    private final ResultSet rows;
    private final Ending ending;
    private final ResultReader reader;
    private boolean closed;
    private boolean readByCaller;

    interface Ending {
        void run() throws SQLException;
    }

    Cursor(Database database, String action, Statement statement, ResultSet rows, Ending ending) throws SQLException {
        this.database = database;
        this.action = action;
        this.statement = statement;
        this.rows = rows;
        this.ending = ending;
        this.reader = new ResultReader(rows.getMetaData(), database.settings());
    }

    public Schema schema() {
        return reader.schema();
    }

    /** Some rows, or null after the last. */
    public @Nullable Batch next() {
        Batch batch = closed ? null : database.call(action, this::read);
        return batch == null || batch.size() == 0 ? null : batch;
    }

    /** All remaining rows. */
    public List<Batch> toList() {
        List<Batch> batches = new ArrayList<>();
        for (Batch batch = next(); batch != null; batch = next()) {
            batches.add(batch);
        }
        return batches;
    }

    /** The driver's own rows, for a caller that reads them in place of {@link #next}. */
    public ResultSet jdbc() {
        readByCaller = true;
        return rows;
    }

    private Batch read() throws SQLException {
        database.watch(statement);
        long start = System.nanoTime();
        while (reader.size() < Batch.TARGET_ROWS && reader.bytes() < MOST_BYTES) {
            if (!rows.next()) {
                end();
                break;
            }
            reader.add(rows);
            if (reader.size() % 64 == 0 && System.nanoTime() - start > LONGEST_WAIT_NANOS) {
                break;
            }
        }
        return reader.build();
    }

    private void end() throws SQLException {
        closed = true;
        try {
            rows.close();
        } finally {
            ending.run();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            database.perform(action, () -> {
                if (!readByCaller) {
                    database.dialect().abandon(statement);
                }
                end();
            });
        }
    }
}
