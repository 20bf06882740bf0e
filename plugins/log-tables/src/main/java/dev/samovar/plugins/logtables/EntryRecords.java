package dev.samovar.plugins.logtables;

import dev.samovar.api.data.Batch;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The records about a job's entries: one for each that is drawn, with its last result. Thread-safe. */
final class EntryRecords {
    private final Execution run;
    private final RecentLines log;
    private final Map<String, Long> logStarts = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Object>> lastEndings = new ConcurrentHashMap<>();

    EntryRecords(Execution run, RecentLines log) {
        this.run = run;
        this.log = log;
    }

    void started(String entry) {
        logStarts.put(entry, log.position());
    }

    void ended(String entry, Result result, long batchId) {
        Map<String, Object> record = record(entry, result, batchId);
        record.put("LOG_FIELD", RecentLines.text(log.since(logStarts.getOrDefault(entry, 0L))));
        lastEndings.put(entry, record);
    }

    /** The entries that have run. */
    Set<String> names() {
        return new TreeSet<>(lastEndings.keySet());
    }

    List<Map<String, Object>> all(long batchId) {
        List<Map<String, Object>> records = new ArrayList<>();
        for (Element drawn : run.file().root().findAll("entries/entry")) {
            String name = drawn.text("name");
            Map<String, Object> record = new HashMap<>(
                    lastEndings.getOrDefault(name, record(name, Result.EMPTY.withSuccess(false), batchId)));
            record.put("COPY_NR", drawn.text("nr").matches("\\d{1,9}") ? Long.parseLong(drawn.text("nr")) : 0L);
            records.add(record);
        }
        return records;
    }

    private Map<String, Object> record(String entry, Result result, long batchId) {
        Map<String, Object> record = Records.of(run, batchId, result::count);
        record.putAll(Map.of(
                "JOBENTRYNAME",
                entry,
                "CHANNEL_ID",
                Records.channel(run, entry),
                "RESULT",
                String.valueOf(result.success()),
                "NR_RESULT_ROWS",
                result.batches().stream().mapToLong(Batch::size).sum(),
                "NR_RESULT_FILES",
                (long) result.files().size()));
        return record;
    }
}
