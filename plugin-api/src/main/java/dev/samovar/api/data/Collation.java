package dev.samovar.api.data;

/**
 * How a field's texts compare.
 *
 * @param collatorStrength a strength of {@link java.text.Collator} in the default locale, or -1 to compare by UTF-16
 *     code unit
 */
public record Collation(boolean caseSensitive, int collatorStrength) {
    public static final Collation EXACT = new Collation(true, -1);
    public static final Collation IGNORE_CASE = new Collation(false, -1);

    public boolean isExact() {
        return caseSensitive && collatorStrength < 0;
    }
}
