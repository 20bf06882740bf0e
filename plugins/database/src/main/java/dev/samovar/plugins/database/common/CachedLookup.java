package dev.samovar.plugins.database.common;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Match;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers what another lookup has found, as far as the cache's size and the memory budget allow. */
public final class CachedLookup implements Lookup {
    /** An estimate for an entry, its key and its row. */
    private static final int ENTRY_BYTES = 256;

    private final Lookup source;
    private final int[] fields;
    private final int size;
    private final Conversions conversions;
    private final MemoryBudget.Reservation memory;
    private final Map<Object, Optional<Match>> entries;

    /** A size of 0 or less means no limit. */
    public CachedLookup(Lookup source, List<Condition> conditions, int size, StepContext context) {
        this.source = source;
        this.fields = Condition.fieldsOf(conditions);
        this.size = size > 0 ? size : Integer.MAX_VALUE;
        this.conversions = context.conversions();
        this.memory = context.reserveMemory();
        this.entries = new LinkedHashMap<>(16, 0.75f, size > 0);
    }

    @Override
    public @Nullable Match[] find(Batch input, int[] rows) {
        @Nullable Match[] matches = new Match[rows.length];
        Object[] keys = new Object[rows.length];
        int[] unknown = new int[rows.length];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            keys[i] = RowKeys.of(input, fields, rows[i], conversions);
            Optional<Match> known = entries.get(keys[i]);
            if (known == null) {
                unknown[count++] = i;
            } else {
                matches[i] = known.orElse(null);
            }
        }
        @Nullable
        Match[] fresh = source.find(
                input, Arrays.stream(unknown, 0, count).map(i -> rows[i]).toArray());
        for (int i = 0; i < count; i++) {
            matches[unknown[i]] = fresh[i];
            remember(keys[unknown[i]], fresh[i]);
        }
        return matches;
    }

    private void remember(Object key, @Nullable Match match) {
        if (entries.put(key, Optional.ofNullable(match)) == null
                && (entries.size() > size || !memory.tryReserve(ENTRY_BYTES))) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
