package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.join.Lookup;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.Keys;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Children and their parents. Of several parents, the last counts. */
final class Hierarchy {
    private static final int BYTES_PER_CHILD = 160;

    private final Workspace workspace;
    private final Schema links;
    private final Schema closure;
    private final Spool rows;
    private final Workspace.Claim memory;
    /** Null if it has outgrown the budget. */
    private @Nullable Map<@Nullable Object, @Nullable Object> parents = new HashMap<>();

    /** Reads rows of a child and its parent, or null. */
    Hierarchy(Workspace workspace, Schema links, BatchSource input) {
        this.workspace = workspace;
        this.links = links;
        this.closure = links.append(Steps.counter("distance"));
        this.rows = new Spool(workspace);
        this.memory = workspace.newClaim();
        long bytes = 0;
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            rows.add(batch);
            bytes += batch.memorySize() + (long) BYTES_PER_CHILD * batch.size();
            if (parents != null && links.field(0).type() != ValueType.BINARY && memory.covers(bytes)) {
                for (int row = 0; row < batch.size(); row++) {
                    parents.put(batch.column(0).get(row), batch.column(1).get(row));
                }
            } else {
                parents = null;
                memory.release();
            }
        }
    }

    /** Gives rows of an ancestor, a child and their distance. */
    void close(Consumer<Batch> output) {
        if (parents == null) {
            climbByLevel(output);
        } else {
            climbByChild(parents, output);
        }
    }

    // Plain hash maps, because their order is the one that Kettle's users see.
    private void climbByChild(Map<@Nullable Object, @Nullable Object> parentOf, Consumer<Batch> output) {
        BatchBuilder result = new BatchBuilder(closure);
        for (Object child : parentOf.keySet()) {
            Map<@Nullable Object, Long> distances = new HashMap<>();
            distances.put(child, 0L);
            for (Object ancestor = parentOf.get(child); ancestor != null; ancestor = parentOf.get(ancestor)) {
                if (distances.put(ancestor, (long) distances.size()) != null) {
                    throw cycle(ancestor);
                }
            }
            distances.forEach((ancestor, distance) -> result.add(ancestor, child, distance));
            if (result.isFull()) {
                output.accept(result.build());
            }
        }
        output.accept(result.build());
    }

    private void climbByLevel(Consumer<Batch> output) {
        KeyEncoder first = KeyEncoder.exact(links, new int[] {0}, false);
        KeyEncoder second = KeyEncoder.exact(links, new int[] {1}, false);
        Schema one = links.project(0);
        Lookup parentOf = new Lookup(workspace.another(), links, rows.read(), first, () -> Batch.ofRow(one));
        // Rows of an ancestor and a child.
        Spool level = new Spool(workspace);
        Sorter.sort(workspace.another(), first, rows.read())
                .map(new KeyChanges(first)::firstRows)
                .forEach(batch -> level.add(batch.project(links, 0, 0)));
        rows.clear();
        Spool current = level;
        for (long distance = 0; current.size() > 0; distance++) {
            long reached = distance;
            Spool above = new Spool(workspace);
            parentOf.find(current.read(), batch -> batch.project(one, 0), (batch, found) -> {
                output.accept(batch.append(closure, Column.repeat(ValueType.INTEGER, reached, batch.size())));
                Batch next = batch.replace(links, 0, found.column(0))
                        .filter(row -> !found.column(0).isNull(row));
                Keys ancestors = first.encode(next);
                Keys children = second.encode(next);
                for (int row = 0; row < next.size(); row++) {
                    if (ancestors.compare(row, children, row) == 0) {
                        throw cycle(next.column(0).get(row));
                    }
                }
                above.add(next);
            });
            current.clear();
            current = above;
        }
    }

    private SamovarException cycle(@Nullable Object member) {
        return new SamovarException(
                ErrorCode.INVALID_DATA,
                "The hierarchy has a cycle: '" + workspace.conversions().text(links.field(0), member)
                        + "' is its own ancestor");
    }
}
