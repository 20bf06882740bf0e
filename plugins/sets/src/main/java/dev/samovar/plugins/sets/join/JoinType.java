package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Codes;

/** Which rows without a partner a join keeps. */
public enum JoinType {
    INNER,
    @Codes("LEFT OUTER")
    LEFT,
    @Codes("RIGHT OUTER")
    RIGHT,
    @Codes("FULL OUTER")
    FULL;

    boolean keepsLeft() {
        return this == LEFT || this == FULL;
    }

    boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }

    /** The left fields, then the right. The left order holds unless right rows without a partner come in between. */
    Schema layout(Schema left, Schema right) {
        return (keepsRight() ? left.unsorted() : left).append(right.fields());
    }
}
