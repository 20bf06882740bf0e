package dev.samovar.plugins.sets.key;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;

/** How the values of one field of a key compare. Null equals null, and comes first unless the order is descending. */
public record KeyRule(ValueType type, Collation collation, Trim trim, boolean descending, boolean emptyIsNull) {
    public KeyRule {
        // What cannot matter is left out, so that rules which order alike are equal.
        if (!type.isText()) {
            collation = Collation.EXACT;
            trim = Trim.NONE;
        } else {
            type = ValueType.STRING;
            collation =
                    collation.collatorStrength() < 0 ? collation : new Collation(true, collation.collatorStrength());
        }
    }

    /** By the field's trim, and the direction and collation that a sort has given it. */
    public static KeyRule of(Field field, Conversions conversions) {
        return new KeyRule(
                field.type(), field.collation(), field.format().trim(), field.descending(), conversions.emptyIsNull());
    }

    /** Texts match only if they are the same, as in Kettle's hash tables. */
    public static KeyRule exact(ValueType type, boolean emptyIsNull) {
        return new KeyRule(type, Collation.EXACT, Trim.NONE, false, emptyIsNull);
    }

    public KeyRule withType(ValueType type) {
        return new KeyRule(type, collation, trim, descending, emptyIsNull);
    }
}
