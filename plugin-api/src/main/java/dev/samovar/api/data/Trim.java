package dev.samovar.api.data;

import java.util.Locale;

/** Which ends of a text lose their white space. */
public enum Trim {
    NONE,
    LEFT,
    RIGHT,
    BOTH;

    /** The trim with this name or number; as in Kettle, any other text means {@link #NONE}. */
    public static Trim parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "left", "1" -> LEFT;
            case "right", "2" -> RIGHT;
            case "both", "3" -> BOTH;
            default -> NONE;
        };
    }

    public boolean left() {
        return this == LEFT || this == BOTH;
    }

    public boolean right() {
        return this == RIGHT || this == BOTH;
    }

    public String apply(String text) {
        return switch (this) {
            case NONE -> text;
            case LEFT -> text.stripLeading();
            case RIGHT -> text.stripTrailing();
            case BOTH -> text.strip();
        };
    }
}
