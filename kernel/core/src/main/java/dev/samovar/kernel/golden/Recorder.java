package dev.samovar.kernel.golden;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.text.ValueTexts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of one step as text. Thread-safe. */
final class Recorder implements Consumer<Batch> {
    private final Set<String> ignored = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final ValueTexts texts = new ValueTexts();
    private final List<Sheet.Line> lines = new ArrayList<>();
    private Optional<Schema> first = Optional.empty();

    Recorder(List<String> ignoredFields) {
        ignored.addAll(ignoredFields);
    }

    @Override
    public synchronized void accept(Batch batch) {
        Schema schema = batch.schema();
        if (lines.isEmpty()) {
            first = Optional.of(schema);
        } else if (batch.size() > 0 && !schema.hasLayoutOf(first.orElseThrow())) {
            throw new SamovarException(
                    ErrorCode.LAYOUT_MISMATCH,
                    "Rows of different layouts cannot be recorded together. Compare the steps before this one");
        }
        int[] kept = kept(schema);
        Sheet.checkSize((long) lines.size() + batch.size(), kept.length);
        for (int row = 0; row < batch.size(); row++) {
            List<@Nullable String> cells = new ArrayList<>(kept.length);
            for (int column : kept) {
                Object value = batch.column(column).get(row);
                cells.add(value == null ? null : texts.of(value));
            }
            lines.add(new Sheet.Line(lines.size() + 1, cells));
        }
    }

    private int[] kept(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(column -> !ignored.contains(schema.field(column).name()))
                .toArray();
    }

    /** Rows whose order is free are sorted, so that recording them again changes no file. */
    synchronized Sheet sheet(boolean ordered) {
        Schema schema = first.orElse(Schema.EMPTY);
        List<Sheet.Line> rows = new ArrayList<>(lines);
        if (!ordered) {
            Comparator<@Nullable String> byText = Comparator.nullsFirst(Comparator.naturalOrder());
            rows.sort((left, right) -> Arrays.compare(
                    left.cells().toArray(String[]::new), right.cells().toArray(String[]::new), byText));
        }
        return new Sheet(
                schema.project(kept(schema)).fields().stream()
                        .map(Sheet::heading)
                        .toList(),
                rows);
    }
}
