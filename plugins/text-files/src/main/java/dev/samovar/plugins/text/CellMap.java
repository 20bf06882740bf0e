package dev.samovar.plugins.text;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a step's fields are in the rows of one file.
 *
 * @param cellOfField for each field the number of its cell, or -1
 * @param width how many cells a full row has
 * @param checksWidth whether a row with more is an error
 * @param fixed how to cut each line into cells, if the file has no separators
 */
record CellMap(
        int[] cellOfField,
        int width,
        boolean checksWidth,
        @Nullable FixedWidths fixed) {
    static CellMap inOrder(int fields, int width, boolean checksWidth) {
        return new CellMap(ascending(fields), Math.max(1, width), checksWidth, null);
    }

    static CellMap fixed(FixedWidths widths) {
        return new CellMap(ascending(widths.count()), 1, false, widths);
    }

    private static int[] ascending(int count) {
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = i;
        }
        return numbers;
    }

    /** Fields take the column of their name. The others take the columns that are left, in order. */
    static CellMap byName(List<String> fields, List<String> header, boolean checksWidth) {
        Map<String, Deque<Integer>> unused = new HashMap<>();
        for (int cell = 0; cell < header.size(); cell++) {
            unused.computeIfAbsent(header.get(cell).trim(), name -> new ArrayDeque<>())
                    .add(cell);
        }
        int[] cells = new int[fields.size()];
        BitSet taken = new BitSet();
        for (int field = 0; field < cells.length; field++) {
            Deque<Integer> named = unused.get(fields.get(field).replace("\uFEFF", ""));
            cells[field] = named == null || named.isEmpty() ? -1 : named.remove();
            if (cells[field] >= 0) {
                taken.set(cells[field]);
            }
        }
        // Before position decides, so that a header in other capitals cannot swap two columns.
        for (int field = 0; field < cells.length; field++) {
            for (int cell = taken.nextClearBit(0);
                    cells[field] < 0 && cell < header.size();
                    cell = taken.nextClearBit(cell + 1)) {
                if (header.get(cell).strip().equalsIgnoreCase(fields.get(field).strip())) {
                    cells[field] = cell;
                    taken.set(cell);
                }
            }
        }
        for (int field = 0; field < cells.length; field++) {
            int cell = taken.nextClearBit(0);
            if (cells[field] < 0 && cell < header.size()) {
                cells[field] = cell;
                taken.set(cell);
            }
        }
        return new CellMap(cells, header.size(), checksWidth, null);
    }
}
