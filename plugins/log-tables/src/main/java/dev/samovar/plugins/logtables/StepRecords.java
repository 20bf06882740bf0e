package dev.samovar.plugins.logtables;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The records about a transformation's steps: their totals, and their progress from one snapshot to the next. Thread-safe. */
final class StepRecords {
    private final Execution run;
    private final List<Copy> copies = new ArrayList<>();
    private final List<Map<String, Object>> snapshots = new ArrayList<>();
    private long snapshotNumber;

    record Copy(String step, int number, Counters counters, Counters reported) {
        String subject() {
            return step + "." + number;
        }
    }

    StepRecords(Execution run) {
        this.run = run;
    }

    synchronized void add(String step, int copy, Counters counters) {
        copies.add(new Copy(step, copy, counters, new Counters()));
    }

    synchronized List<Copy> copies() {
        return List.copyOf(copies);
    }

    /** The counts so far of the steps that the transformation's log table names. */
    Result progress(TableSettings settings) {
        Result progress = Result.EMPTY;
        for (Counter counter : Records.LINES) {
            for (TableSettings.Choice choice : settings.choices()) {
                for (Copy copy : copies()) {
                    if (choice.id().equals("LINES_" + counter) && choice.step().equals(copy.step())) {
                        progress = progress.plus(counter, copy.counters().get(counter));
                    }
                }
            }
        }
        return progress;
    }

    List<Map<String, Object>> totals(long batchId, List<String> log) {
        List<Map<String, Object>> records = new ArrayList<>();
        for (Copy copy : copies()) {
            Map<String, Object> record = named(copy, Records.of(run, batchId, copy.counters()::get));
            record.put(
                    "LOG_FIELD",
                    RecentLines.text(log.stream()
                            .filter(line -> line.contains(" - " + copy.subject() + " - "))
                            .toList()));
            records.add(record);
        }
        return records;
    }

    synchronized void takeSnapshot(long batchId) {
        snapshotNumber++;
        for (Copy copy : copies) {
            Map<String, Object> record = named(copy, Records.of(run, batchId, counter -> {
                long more = copy.counters().get(counter) - copy.reported().get(counter);
                copy.reported().add(counter, more);
                return more;
            }));
            record.put("SEQ_NR", snapshotNumber);
            snapshots.add(record);
        }
    }

    /** The snapshots that no earlier call has returned. */
    synchronized List<Map<String, Object>> newSnapshots() {
        List<Map<String, Object>> fresh = List.copyOf(snapshots);
        snapshots.clear();
        return fresh;
    }

    private Map<String, Object> named(Copy copy, Map<String, Object> record) {
        record.putAll(Map.of(
                "STEPNAME",
                copy.step(),
                "STEP_COPY",
                (long) copy.number(),
                "CHANNEL_ID",
                Records.channel(run, copy.subject())));
        return record;
    }
}
