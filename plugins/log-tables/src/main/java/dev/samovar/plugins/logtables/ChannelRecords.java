package dev.samovar.plugins.logtables;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LogTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The records that tie a run to its steps or entries, and to the runs that it calls. Thread-safe. */
final class ChannelRecords {
    /** As many as Kettle keeps by default. */
    private static final int MAX_CALLS = 10_000;

    private final Execution run;
    private final LogTable.Location location;
    private final List<Map<String, Object>> calls = new ArrayList<>();

    ChannelRecords(Execution run, LogTable.Location location) {
        this.run = run;
        this.location = location;
    }

    static LogTable kindFor(Execution run) {
        return run.file().isJob() ? LogTable.JOB_CHANNEL : LogTable.TRANSFORMATION_CHANNEL;
    }

    /** The nearest run that writes to this table makes the record. */
    synchronized void called(Execution callee) {
        boolean isCovered = Stream.concat(Stream.of(callee), callee.callers().stream())
                .takeWhile(between -> !between.equals(run))
                .anyMatch(between -> kindFor(between).locate(between).equals(Optional.of(location)));
        if (!isCovered && calls.size() < MAX_CALLS) {
            calls.add(ofRun(callee));
        }
    }

    synchronized List<Map<String, Object>> all(long batchId, List<StepRecords.Copy> steps, Set<String> entries) {
        List<Map<String, Object>> records = new ArrayList<>(List.of(ofRun(run)));
        for (StepRecords.Copy copy : steps) {
            Map<String, Object> record =
                    of("STEP", copy.step(), Records.channel(run, copy.subject()), Optional.of(run));
            record.put("OBJECT_COPY", String.valueOf(copy.number()));
            records.add(record);
        }
        entries.forEach(entry -> records.add(of("JOBENTRY", entry, Records.channel(run, entry), Optional.of(run))));
        records.addAll(calls);
        records.forEach(record -> record.put("ID_BATCH", batchId));
        return records;
    }

    private Map<String, Object> ofRun(Execution one) {
        Map<String, Object> record =
                of(one.file().isJob() ? "JOB" : "TRANS", one.file().name(), one.id(), one.caller());
        record.put("FILENAME", FileAccess.url(one.file().path()));
        return record;
    }

    private Map<String, Object> of(String type, String name, String channel, Optional<Execution> parent) {
        Map<String, Object> record = new HashMap<>(Map.of(
                "LOGGING_OBJECT_TYPE",
                type,
                "OBJECT_NAME",
                name,
                "CHANNEL_ID",
                channel,
                "LOG_DATE",
                Instant.now(),
                "ROOT_CHANNEL_ID",
                run.callers().stream().reduce(run, (inner, outer) -> outer).id()));
        parent.ifPresent(caller -> record.put("PARENT_CHANNEL_ID", caller.id()));
        return record;
    }
}
