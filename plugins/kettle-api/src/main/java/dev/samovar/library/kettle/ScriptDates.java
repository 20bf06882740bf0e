package dev.samovar.library.kettle;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Date handling that a script's functions and its compatibility values share. */
public final class ScriptDates {
    /** The level at which {@link #truncate} gives midnight. */
    public static final int DAY_LEVEL = 3;

    private static final List<Integer> CLEARED_BY_LEVEL = List.of(
            Calendar.MILLISECOND,
            Calendar.SECOND,
            Calendar.MINUTE,
            Calendar.HOUR_OF_DAY,
            Calendar.DATE,
            Calendar.MONTH);

    private ScriptDates() {}

    /** A lenient format, as in Kettle. No mask means the locale's short form. */
    public static SimpleDateFormat format(@Nullable String mask, Locale locale) {
        if (mask != null) {
            return new SimpleDateFormat(mask, Regions.dateSymbols(locale));
        }
        // Java 8, which Kettle runs on, had no comma between the date and the time.
        String pattern = ((SimpleDateFormat) DateFormat.getDateTimeInstance(DateFormat.SHORT, DateFormat.SHORT, locale))
                .toPattern();
        return format(pattern.replace(",", "").replace('\u202f', ' '), locale);
    }

    /** Level 0 clears the milliseconds, 1 the seconds too, and so on up to 5, which gives the start of the year. */
    public static void truncate(Calendar calendar, int level) {
        if (level < 0 || level >= CLEARED_BY_LEVEL.size()) {
            throw new SamovarException(ErrorCode.SCRIPT, "A date is cut at a level from 0 to 5, not " + level);
        }
        CLEARED_BY_LEVEL.subList(0, level + 1).forEach(field -> calendar.set(field, calendar.getMinimum(field)));
    }
}
