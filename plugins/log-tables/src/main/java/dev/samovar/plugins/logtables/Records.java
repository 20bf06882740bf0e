package dev.samovar.plugins.logtables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Execution;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** What the records of all log tables have in common. Each table takes the fields that it has. */
final class Records {
    static final List<Counter> LINES =
            List.of(Counter.READ, Counter.WRITTEN, Counter.UPDATED, Counter.INPUT, Counter.OUTPUT, Counter.REJECTED);

    private Records() {}

    static Map<String, Object> of(Execution run, long batchId, ToLongFunction<Counter> counts) {
        Instant now = Instant.now();
        String name = run.file().name();
        Map<String, Object> record = new HashMap<>(
                Map.of("ID_BATCH", batchId, "TRANSNAME", name, "JOBNAME", name, "LOGDATE", now, "LOG_DATE", now));
        LINES.forEach(counter -> record.put("LINES_" + counter, counts.applyAsLong(counter)));
        record.put("ERRORS", counts.applyAsLong(Counter.ERRORS));
        return record;
    }

    /** The log channel id of a step copy or entry, which is the same in all tables. */
    static String channel(Execution run, String part) {
        return UUID.nameUUIDFromBytes((run.id() + part).getBytes(UTF_8)).toString();
    }
}
