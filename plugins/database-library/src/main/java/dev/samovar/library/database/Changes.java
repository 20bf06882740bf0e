package dev.samovar.library.database;

/** How many rows some statements have read and changed. As in Kettle, a statement's first word decides what it counts as. */
public record Changes(long read, long inserted, long updated, long deleted) {
    public static final Changes NONE = new Changes(0, 0, 0, 0);

    static Changes of(String verb, long count) {
        long rows = Math.max(0, count);
        return switch (verb) {
            case "INSERT" -> new Changes(0, rows, 0, 0);
            case "UPDATE" -> new Changes(0, 0, rows, 0);
            case "DELETE" -> new Changes(0, 0, 0, rows);
            default -> NONE;
        };
    }

    public Changes plus(Changes other) {
        return new Changes(
                read + other.read, inserted + other.inserted, updated + other.updated, deleted + other.deleted);
    }
}
