package dev.samovar.kernel.server.history;

import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.store.Database;
import dev.samovar.kernel.server.store.Sql;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The runs in the database. Ids sort by time. Thread-safe. */
public final class History {
    private final Database database;
    private final int logLinesKept;

    /** What is kept of a run beside its summary and log. */
    public enum Part {
        TREE,
        /** Sealed. */
        REQUEST,
        /** Sealed. */
        RESUME_POINT
    }

    /** What has changed in a run. */
    public record Update(
            RunSummary summary, Optional<PluginSet> plugins, Map<Part, byte[]> parts, List<LogLine> lines) {}

    public History(Database database, int logLinesKept) {
        this.database = database;
        this.logLinesKept = logLinesKept;
    }

    /** Completes once the update would survive a crash. Any later read sees it. */
    public CompletableFuture<Boolean> save(Update update) {
        RunSummary run = update.summary();
        String summary = Json.text(run);
        byte[] lines = update.lines().isEmpty() ? new byte[0] : pack(update.lines());
        return database.writeLater(sql -> {
            String pluginSet = update.plugins().map(PluginSet::id).orElse(null);
            if (pluginSet != null
                    && sql.first("SELECT 1 FROM plugin_sets WHERE id = ?", row -> true, pluginSet)
                            .isEmpty()) {
                sql.update(
                        "INSERT INTO plugin_sets VALUES (?, ?)",
                        pluginSet,
                        Json.text(update.plugins().get()));
            }
            sql.update(
                    "MERGE INTO runs (id, carte_id, name, file, kind, status, schedule, ended, plugin_set, summary)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    run.id(),
                    run.origin().carteId(),
                    run.name(),
                    run.file(),
                    run.kind(),
                    run.status(),
                    run.origin().schedule(),
                    run.ended() == null ? null : run.ended().toEpochMilli(),
                    pluginSet,
                    summary);
            for (Map.Entry<Part, byte[]> part : update.parts().entrySet()) {
                savePart(sql, run.id(), part.getKey(), part.getValue());
            }
            if (lines.length > 0) {
                long end = update.lines().get(update.lines().size() - 1).number() + 1;
                sql.update("INSERT INTO run_logs VALUES (?, ?, ?)", run.id(), end, lines);
                if (end > logLinesKept) {
                    sql.update("DELETE FROM run_logs WHERE run = ? AND end_line <= ?", run.id(), end - logLinesKept);
                }
            }
            return true;
        });
    }

    private static int savePart(Sql sql, String id, Part part, byte[] content) throws SQLException {
        return sql.update("MERGE INTO run_parts VALUES (?, ?, ?)", id, part, content);
    }

    private static byte[] pack(List<LogLine> lines) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(Json.bytes(lines));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static LogLine[] unpack(byte[] packed) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return Json.read(in.readAllBytes(), LogLine[].class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Optional<RunSummary> find(String id) {
        return database.read(sql -> sql.first("SELECT summary FROM runs WHERE id = ?", row -> row.getString(1), id))
                .map(json -> Json.read(json, RunSummary.class));
    }

    /** The newest first. */
    public List<RunSummary> list(RunFilter filter, int limit) {
        String query = "SELECT summary FROM runs WHERE " + filter.condition + " ORDER BY id DESC LIMIT " + limit;
        return database.read(sql -> sql.list(query, row -> row.getString(1), filter.values.toArray())).stream()
                .map(json -> Json.read(json, RunSummary.class))
                .toList();
    }

    public Optional<byte[]> part(String id, Part part) {
        return database.read(sql -> part(sql, id, part));
    }

    private static Optional<byte[]> part(Sql sql, String id, Part part) throws SQLException {
        return sql.first("SELECT content FROM run_parts WHERE run = ? AND part = ?", row -> row.getBytes(1), id, part);
    }

    public Optional<PluginSet> plugins(String id) {
        return database.read(sql -> sql.first(
                        "SELECT plugins FROM runs JOIN plugin_sets ON plugin_set = plugin_sets.id WHERE runs.id = ?",
                        row -> row.getString(1),
                        id))
                .map(json -> Json.read(json, PluginSet.class));
    }

    /** The first lines that are still kept, from this number on. */
    public List<LogLine> log(String id, long from, int limit) {
        List<LogLine> lines = new ArrayList<>();
        for (long next = from;
                lines.size() < limit;
                next = lines.get(lines.size() - 1).number() + 1) {
            long start = next;
            Optional<byte[]> chunk = database.read(sql -> sql.first(
                    "SELECT lines FROM run_logs WHERE run = ? AND end_line > ? ORDER BY run, end_line LIMIT 1",
                    row -> row.getBytes(1),
                    id,
                    start));
            if (chunk.isEmpty()) {
                break;
            }
            Stream.of(unpack(chunk.get()))
                    .filter(line -> line.number() >= start)
                    .limit(limit - lines.size())
                    .forEach(lines::add);
        }
        return lines;
    }

    public long logLength(String id) {
        return database.read(
                        sql -> sql.first("SELECT MAX(end_line) FROM run_logs WHERE run = ?", row -> row.getLong(1), id))
                .orElseThrow();
    }

    public void forgetResumePoint(RunSummary run) {
        database.write(
                sql -> sql.update("DELETE FROM run_parts WHERE run = ? AND part = ?", run.id(), Part.RESUME_POINT)
                        + sql.update("UPDATE runs SET summary = ? WHERE id = ?", Json.text(run.resumed()), run.id()));
    }

    /** Takes a run, and the earlier ones under its id, off Carte's lists. They stay in the history. */
    public void hideFromCarte(String carteId) {
        database.write(sql -> sql.update("UPDATE runs SET listed_in_carte = FALSE WHERE id = ?", carteId)
                + sql.update("UPDATE runs SET listed_in_carte = FALSE WHERE carte_id = ?", carteId));
    }

    /** At start-up: whatever has not ended was cut off. Returns how many there were. */
    public int markInterrupted(Instant now) {
        return database.write(sql -> {
            List<RunSummary> cutOff = sql.list(
                    "SELECT summary FROM runs WHERE ended IS NULL",
                    row -> Json.read(row.getString(1), RunSummary.class));
            for (RunSummary run : cutOff) {
                sql.update(
                        "UPDATE runs SET status = ?, ended = ?, summary = ? WHERE id = ?",
                        RunStatus.INTERRUPTED,
                        now.toEpochMilli(),
                        Json.text(run.endedAt(now, RunStatus.INTERRUPTED, null)),
                        run.id());
                Optional<byte[]> tree = part(sql, run.id(), Part.TREE);
                if (tree.isPresent()) {
                    savePart(
                            sql,
                            run.id(),
                            Part.TREE,
                            Json.bytes(Json.read(tree.get(), RunNode.class).interrupted()));
                }
            }
            return cutOff.size();
        });
    }

    /** Removes the runs that ended before a time, and the oldest of those past a number. */
    public void retain(Instant since, int most) {
        List<String> expired = database.read(sql -> {
            String newestSurplus = sql.first(
                            "SELECT id FROM runs ORDER BY id DESC LIMIT 1 OFFSET " + most, row -> row.getString(1))
                    .orElse("");
            return sql.list(
                    "SELECT id FROM runs WHERE ended < ? OR (ended IS NOT NULL AND id <= ?)",
                    row -> row.getString(1),
                    since.toEpochMilli(),
                    newestSurplus);
        });
        // A few at a time, so that runs do not wait.
        for (int start = 0; start < expired.size(); start += 200) {
            List<String> some = expired.subList(start, Math.min(start + 200, expired.size()));
            database.write(sql -> {
                for (String id : some) {
                    sql.update("DELETE FROM run_logs WHERE run = ?", id);
                    sql.update("DELETE FROM run_parts WHERE run = ?", id);
                    sql.update("DELETE FROM runs WHERE id = ?", id);
                }
                return true;
            });
        }
        if (!expired.isEmpty()) {
            database.write(
                    sql -> sql.update(
                            "DELETE FROM plugin_sets WHERE id NOT IN (SELECT DISTINCT plugin_set FROM runs WHERE plugin_set IS NOT NULL)"));
        }
    }

    /** The files that the kept runs ran. */
    public List<String> files() {
        return database.read(sql -> sql.list("SELECT DISTINCT file FROM runs", row -> row.getString(1)));
    }
}
