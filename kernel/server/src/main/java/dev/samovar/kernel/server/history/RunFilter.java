package dev.samovar.kernel.server.history;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Which runs to list: all conditions must hold. Immutable. */
public final class RunFilter {
    public static final RunFilter ALL = new RunFilter("TRUE", List.of());

    final String condition;
    final List<Object> values;

    private RunFilter(String condition, List<Object> values) {
        this.condition = condition;
        this.values = values;
    }

    private RunFilter and(String more, Object value) {
        return new RunFilter(
                condition + " AND " + more,
                Stream.concat(values.stream(), Stream.of(value)).toList());
    }

    public RunFilter file(String file) {
        return and("file = ?", file);
    }

    /** As in Carte, the case of a name does not matter. */
    public RunFilter name(String name) {
        return and("LOWER(name) = LOWER(?)", name);
    }

    public RunFilter kind(FileKind kind) {
        return and("kind = ?", kind);
    }

    public RunFilter status(RunStatus status) {
        return and("status = ?", status);
    }

    public RunFilter schedule(String schedule) {
        return and("schedule = ?", schedule);
    }

    public RunFilter id(String id) {
        return and("id = ?", id);
    }

    public RunFilter before(String id) {
        return and("id < ?", id);
    }

    public RunFilter carteId(String id) {
        return and("carte_id = ?", id);
    }

    /** Those that Carte's clients have not removed, and that had not ended by this time. */
    public RunFilter listedInCarteSince(Instant time) {
        return and("listed_in_carte AND (ended IS NULL OR ended > ?)", time.toEpochMilli());
    }
}
