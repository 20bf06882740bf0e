package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Field;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** A date mask with its zone and locale. {@link SimpleDateFormat} defines it, and is loaded only when needed. */
final class DateMask {
    final @Nullable PlainDateMask plain;

    private final Field field;
    private final String mask;
    private final TimeZone zone;
    private final Locale locale;
    private @Nullable SimpleDateFormat general;

    DateMask(Field field, String mask) {
        this.field = field;
        this.mask = mask;
        zone = Regions.zone(field.format().timeZone());
        locale = Regions.locale(field.format().locale());
        plain = hasWesternCalendar(locale) ? PlainDateMask.compile(mask, new CivilTime(zone)) : null;
    }

    private static boolean hasWesternCalendar(Locale locale) {
        return !locale.hasExtensions() && !locale.getLanguage().equals("th");
    }

    private SimpleDateFormat general() {
        if (general == null) {
            try {
                general = new SimpleDateFormat(mask, locale);
            } catch (IllegalArgumentException e) {
                throw new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        "The field '" + field.name() + "' has the format '" + mask + "', which is no date format: "
                                + e.getMessage(),
                        e);
            }
            if (mask.indexOf('z') >= 0) {
                Regions.loadZoneNames(zone, locale);
            }
            if (hasWesternCalendar(locale)) {
                general.setDateFormatSymbols(Regions.dateSymbols(locale));
                java.text.NumberFormat digits = java.text.NumberFormat.getIntegerInstance(Locale.US);
                digits.setGroupingUsed(false);
                general.setNumberFormat(digits);
            }
        }
        // Reading a zone's name changes the format's own.
        general.setTimeZone(zone);
        return general;
    }

    void write(long instant, Utf8Buffer out) {
        if (plain == null || !plain.write(instant, out)) {
            out.append(general().format(new Date(instant)));
        }
    }

    /** Reads a date from the start of the text. With {@code exact}, leniency only forgives an hour that the clocks skip. */
    long parse(String text, boolean exact) throws Unreadable {
        if (plain != null) {
            byte[] bytes = text.getBytes(UTF_8);
            long instant = plain.scan(bytes, 0, bytes.length);
            if (instant != CivilTime.IRREGULAR) {
                return instant;
            }
        }
        ParsePosition position = new ParsePosition(0);
        Date date = parse(text, position, false, zone);
        if (date != null) {
            return date.getTime();
        }
        Date rolledOver = parse(text, new ParsePosition(0), true, zone);
        if (rolledOver == null) {
            throw Unreadable.at(text, position.getErrorIndex());
        }
        boolean skippedHour = parse(text, new ParsePosition(0), false, TimeZone.getTimeZone("UTC")) != null;
        if (field.format().lenientDates() && (skippedHour || !exact)) {
            return rolledOver.getTime();
        }
        throw new Unreadable(
                skippedHour ? "the clocks skip that time in " + zone.getID() : "there is no such date or time");
    }

    private @Nullable Date parse(String text, ParsePosition position, boolean lenient, TimeZone in) {
        SimpleDateFormat format = general();
        format.setLenient(lenient);
        format.setTimeZone(in);
        return format.parse(text, position);
    }
}
