package dev.samovar.api.run;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files of a result. Immutable. Additions are chained and only now and then merged, so that a loop that adds a file
 * in each turn needs neither quadratic time nor, if it is always the same file, growing memory.
 */
final class ResultFiles {
    static final ResultFiles NONE = new ResultFiles(List.of(), null, new Object());

    private final List<ResultFile> merged;
    private final @Nullable Addition newest;
    /** Shared by all that have grown from one first addition. */
    private final Object lineage;

    private record Addition(ResultFile file, @Nullable Addition before, int count) {}

    private ResultFiles(List<ResultFile> merged, @Nullable Addition newest, Object lineage) {
        this.merged = merged;
        this.newest = newest;
        this.lineage = lineage;
    }

    ResultFiles plus(Collection<ResultFile> added) {
        Addition last = newest;
        for (ResultFile file : added) {
            last = new Addition(file, last, last == null ? 1 : last.count() + 1);
        }
        ResultFiles chained = new ResultFiles(merged, last, isEmpty() ? new Object() : lineage);
        return last != null && last.count() > merged.size()
                ? new ResultFiles(chained.toList(), null, chained.lineage)
                : chained;
    }

    /** {@code later} was made from these files, and has lost some only if it is of another lineage. */
    ResultFiles plusLater(ResultFiles later) {
        return isEmpty() || later.lineage.equals(lineage) ? later : plus(later.toList());
    }

    private boolean isEmpty() {
        return merged.isEmpty() && newest == null;
    }

    List<ResultFile> toList() {
        if (newest == null) {
            return merged;
        }
        Deque<ResultFile> pending = new ArrayDeque<>();
        for (Addition addition = newest; addition != null; addition = addition.before()) {
            pending.addFirst(addition.file());
        }
        Map<Path, ResultFile> byPath = new LinkedHashMap<>();
        merged.forEach(file -> byPath.put(file.path(), file));
        pending.forEach(file -> byPath.put(file.path(), file));
        return List.copyOf(byPath.values());
    }
}
