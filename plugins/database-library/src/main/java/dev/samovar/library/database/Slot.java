package dev.samovar.library.database;

import java.util.List;

/** A column, and the position of the field that is written to it or compared with it. */
public record Slot(TableColumn column, int field) {
    /** Their columns' quoted names, with commas. */
    public static String names(List<Slot> slots) {
        return String.join(", ", slots.stream().map(slot -> slot.column().sql()).toList());
    }
}
