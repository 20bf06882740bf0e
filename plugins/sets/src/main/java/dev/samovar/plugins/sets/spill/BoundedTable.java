package dev.samovar.plugins.sets.spill;

import dev.samovar.plugins.sets.key.KeyTable;
import dev.samovar.plugins.sets.key.Keys;

/** A {@link KeyTable} that takes no more keys once the memory budget is spent. */
public final class BoundedTable {
    private final Workspace.Claim memory;
    private KeyTable table = new KeyTable();
    private boolean full;

    public BoundedTable(Workspace workspace) {
        this.memory = workspace.newClaim();
    }

    public int size() {
        return table.size();
    }

    public boolean isFull() {
        return full;
    }

    /** The number of each key, counted from 0 as keys are first seen; or -1 for a new key, once the table is full. */
    public int[] number(Keys keys) {
        return full ? table.findAll(keys) : table.addAll(keys);
    }

    /** The number of each key, or -1. Adds none. */
    public int[] find(Keys keys) {
        return table.findAll(keys);
    }

    /** Asks the budget for the table, and for this many bytes that the caller keeps with its keys. */
    public void charge(long bytes) {
        full = full || !memory.covers(table.memorySize() + bytes);
    }

    public void clear() {
        table = new KeyTable();
        full = false;
        memory.release();
    }
}
