package dev.samovar.plugins.logtables;

import dev.samovar.api.data.Row;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LoggedRun;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.database.ConnectionSettings;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The record of one run in its transformation or job log table. */
final class RunRecord {
    private final TableWriter table;
    private final RunContext context;
    private final RecentLines log;
    private final String key;
    private final DateRange range;
    private long batchId;

    /** Writes the record of the start. */
    RunRecord(TableWriter table, RunContext context, RecentLines log) {
        this.table = table;
        this.context = context;
        this.log = log;
        key = context.execution().file().isJob() ? "ID_JOB" : "ID_BATCH";
        batchId = LoggedRun.withoutTable(context.execution()).batchId();
        range = table.with(connected -> DateRange.next(connected, context));
        table.with(connected -> {
            do {
                batchId = table.has(key) ? nextId(connected) : batchId;
                connected.insert(record("start", Result.EMPTY));
            } while (withdrawsFromClash(connected));
            return true;
        });
    }

    private long nextId(TableWriter.Connected connected) {
        ConnectionSettings connection = connected.database.settings();
        if (!connection.option("AUTOINCREMENT_SQL_FOR_BATCH_ID").isEmpty()) {
            throw SamovarException.unsupported(
                    "AUTOINCREMENT_SQL_FOR_BATCH_ID", "remove it, or use SEQUENCE_FOR_BATCH_ID");
        }
        String sequence = connection.option("SEQUENCE_FOR_BATCH_ID");
        return sequence.isEmpty()
                ? number(connected.firstRow("SELECT MAX(" + connected.column(key) + ") FROM " + connected.name()), -1)
                        + 1
                : connected.database.nextValues(table.location().schema(), sequence, 1)[0];
    }

    /** Another process may have drawn the same id. Whoever sees both records takes its own back, and draws again. */
    private boolean withdrawsFromClash(TableWriter.Connected connected) {
        String withId = " FROM " + connected.name() + " WHERE " + connected.column(key) + " = ?";
        if (!table.has(key)
                || !table.has("CHANNEL_ID")
                || number(connected.firstRow("SELECT COUNT(*)" + withId, batchId), 0) < 2) {
            return false;
        }
        connected.execute(
                "DELETE" + withId + " AND " + connected.column("CHANNEL_ID") + " = ?",
                List.of(batchId, context.execution().id()));
        context.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextInt(50)));
        return true;
    }

    private static long number(Optional<Row> row, long otherwise) {
        return row.isPresent() && row.get().get(0) instanceof Number number ? number.longValue() : otherwise;
    }

    LoggedRun logged() {
        return new LoggedRun(batchId, range.start(), range.end());
    }

    TableSettings settings() {
        return table.settings();
    }

    /** Without a batch id there is no telling the run's record from others, so each status gets its own. */
    void write(String status, Result result) {
        table.with(connected -> {
            if (table.has(key)) {
                connected.update(record(status, result), key);
            } else {
                connected.insert(record(status, result));
            }
            connected.removeOld();
            return true;
        });
    }

    private Map<String, Object> record(String status, Result result) {
        Execution run = context.execution();
        Map<String, Object> record = Records.of(run, batchId, result::count);
        // A job that ends false has failed, and must not move the date range on.
        record.put("ERRORS", result.success() ? result.errors() : Math.max(1, result.errors()));
        record.putAll(Map.of(
                "ID_JOB",
                batchId,
                "CHANNEL_ID",
                run.id(),
                "STATUS",
                status,
                "STARTDATE",
                range.start(),
                "ENDDATE",
                range.end(),
                "DEPDATE",
                range.dependencyDate(),
                "REPLAYDATE",
                run.startTime(),
                "EXECUTING_USER",
                System.getProperty("user.name"),
                "CLIENT",
                run.callers().stream()
                                .reduce(run, (inner, outer) -> outer)
                                .file()
                                .isJob()
                        ? "KITCHEN"
                        : "PAN"));
        if (table.has("EXECUTING_SERVER")) {
            record.put("EXECUTING_SERVER", context.hostName());
        }
        List<String> lines = log.since(Math.max(0, lineLimit() > 0 ? log.position() - lineLimit() : 0));
        record.put("LOG_FIELD", RecentLines.text(lines) + "\n" + status.toUpperCase(Locale.ROOT) + "\n");
        return record;
    }

    private int lineLimit() {
        String general = context.variables().get("KETTLE_LOG_SIZE_LIMIT", "").strip();
        return table.settings().lineLimit() == 0 && general.matches("\\d{1,9}")
                ? Integer.parseInt(general)
                : table.settings().lineLimit();
    }
}
