package dev.samovar.api.data;

/**
 * How a field's values become text and back. An empty string means Kettle's default for the type, or the JVM's. Start
 * from {@link #DEFAULT} and use the {@code with} methods: components may be added.
 *
 * @param mask a {@code DecimalFormat} or {@code SimpleDateFormat} pattern
 * @param lenientDates whether 32 January is 1 February
 * @param lenientNumbers whether text after a number is ignored
 */
public record TextFormat(
        String mask,
        String decimal,
        String grouping,
        String currency,
        Trim trim,
        String locale,
        String timeZone,
        String encoding,
        boolean lenientDates,
        boolean lenientNumbers) {

    public static final TextFormat DEFAULT = new TextFormat("", "", "", "", Trim.NONE, "", "", "", false, false);

    public TextFormat withMask(String mask) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }

    public TextFormat withSymbols(String decimal, String grouping, String currency) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }

    public TextFormat withTrim(Trim trim) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }

    public TextFormat withRegion(String locale, String timeZone) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }

    public TextFormat withEncoding(String encoding) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }

    public TextFormat withLeniency(boolean lenientDates, boolean lenientNumbers) {
        return new TextFormat(
                mask, decimal, grouping, currency, trim, locale, timeZone, encoding, lenientDates, lenientNumbers);
    }
}
