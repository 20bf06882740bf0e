package dev.samovar.api.data;

/**
 * The name, type and formatting of one column. Make one with {@link #of} and the {@code with} methods: components may
 * be added.
 *
 * @param length Kettle's length, or -1
 * @param precision Kettle's precision, or -1
 * @param descending whether a sort upstream put the field in descending order; later steps compare by it
 * @param origin the step that made the field, or "" until the engine has filled it in
 */
public record Field(
        String name,
        ValueType type,
        int length,
        int precision,
        TextFormat format,
        Collation collation,
        boolean descending,
        String origin) {

    /**
     * A field with its type's {@linkplain ValueType#defaultMask default mask}. As in Kettle, a number that has a length
     * and whose mask is then set to "" prints zero-padded.
     */
    public static Field of(String name, ValueType type) {
        return new Field(
                name, type, -1, -1, TextFormat.DEFAULT.withMask(type.defaultMask()), Collation.EXACT, false, "");
    }

    /** The precision as Kettle reports it, which for some types is fixed. */
    public int effectivePrecision() {
        return switch (type) {
            case INTEGER, BINARY -> 0;
            case STRING, BOOLEAN -> -1;
            default -> precision;
        };
    }

    public Field withName(String name) {
        return new Field(name, type, length, precision, format, collation, descending, origin);
    }

    public Field withType(ValueType type) {
        boolean untouched = format.mask().equals(this.type.defaultMask());
        return new Field(
                name,
                type,
                length,
                precision,
                untouched ? format.withMask(type.defaultMask()) : format,
                collation,
                descending,
                origin);
    }

    public Field withSize(int length, int precision) {
        return new Field(name, type, length, precision, format, collation, descending, origin);
    }

    public Field withFormat(TextFormat format) {
        return new Field(name, type, length, precision, format, collation, descending, origin);
    }

    public Field withMask(String mask) {
        return withFormat(format.withMask(mask));
    }

    public Field withOrdering(Collation collation, boolean descending) {
        return new Field(name, type, length, precision, format, collation, descending, origin);
    }

    public Field withOrigin(String origin) {
        return new Field(name, type, length, precision, format, collation, descending, origin);
    }

    @Override
    public String toString() {
        return name + " " + type.label();
    }
}
