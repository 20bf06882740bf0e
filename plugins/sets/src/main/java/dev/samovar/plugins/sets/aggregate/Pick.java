package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Field;
import dev.samovar.api.variable.Variables;

/** The aggregates whose result is one of the group's own values. */
public enum Pick {
    MIN,
    /** A null is less than any value. */
    MIN_WITH_NULL,
    MAX,
    FIRST,
    LAST,
    FIRST_WITH_NULL,
    LAST_WITH_NULL;

    /** The minimum, as {@code KETTLE_AGGREGATION_MIN_NULL_IS_VALUED} defines it. */
    public static Pick min(Variables variables) {
        return variables.isOn("KETTLE_AGGREGATION_MIN_NULL_IS_VALUED") ? MIN_WITH_NULL : MIN;
    }

    /** {@code skipsEmpty} says whether an empty text is passed over like a null; Kettle's steps differ. */
    public Accumulator of(Field field, boolean skipsEmpty, Conversions conversions) {
        return switch (field.type()) {
            case INTEGER, NUMBER, DATE, BOOLEAN -> new PickedNumber(this, field.type());
            default -> new PickedObject(this, field, skipsEmpty && conversions.emptyIsNull(), conversions);
        };
    }

    boolean compares() {
        return this == MIN || this == MIN_WITH_NULL || this == MAX;
    }

    /** Whether a later value takes the place of the one held. {@code order} compares it to that, if neither is null. */
    boolean replaces(boolean isNull, boolean heldIsNull, int order) {
        if (this == FIRST_WITH_NULL || this == LAST_WITH_NULL) {
            return this == LAST_WITH_NULL;
        }
        if (isNull || heldIsNull) {
            return this == MIN_WITH_NULL ? !heldIsNull : !isNull;
        }
        return this == LAST || (this == MAX ? order > 0 : this != FIRST && order < 0);
    }
}
