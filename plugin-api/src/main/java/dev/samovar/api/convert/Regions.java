package dev.samovar.api.convert;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.TextFormat;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.text.DateFormatSymbols;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/** Locales and zones by the names in Kettle's files, with the symbols that Java 8 gave them. */
public final class Regions {
    private Regions() {}

    /** The locale named like {@code de_DE}, or the JVM's for "". */
    public static Locale locale(String name) {
        return name.isEmpty()
                ? Locale.getDefault(Locale.Category.FORMAT)
                : Locale.forLanguageTag(name.replace('_', '-'));
    }

    /** The zone with this id, or the JVM's for "". An unknown id is an error, where Java would take GMT. */
    public static TimeZone zone(String id) {
        if (id.isEmpty()) {
            return TimeZone.getDefault();
        }
        TimeZone zone = TimeZone.getTimeZone(id);
        if (zone.getID().equals("GMT") && !id.equals("GMT") && !id.equals("GMT0") && !id.equals("Z")) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "There is no time zone '" + id + "'");
        }
        return zone;
    }

    /** Call before a zone's name is printed. Threads that race to load the names can get GMT+01:00 in place of CET. */
    public static synchronized void loadZoneNames(TimeZone zone, Locale locale) {
        requireNonNull(zone.getDisplayName(false, TimeZone.SHORT, locale));
    }

    /** Whether the JVM's locale is known to write 1,234.5. Asking Java would load its locale data, which is slow. */
    static boolean hasEnglishNumbers() {
        Locale locale = locale("");
        String country = locale.getCountry();
        return (locale.getLanguage().isEmpty() || locale.getLanguage().equals("en"))
                && (country.isEmpty() || country.equals("US") || country.equals("GB"));
    }

    /** The symbols of the JVM's locale, with those that the format sets. */
    public static DecimalFormatSymbols numberSymbols(TextFormat format) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance();
        symbols.setNaN("\uFFFD");
        symbols.setMinusSign('-');
        symbols.setExponentSeparator("E");
        switch (symbols.getGroupingSeparator()) {
            case '\u202F' -> symbols.setGroupingSeparator('\u00A0');
            case '\u2019' -> symbols.setGroupingSeparator('\'');
            default -> {}
        }
        if (!format.decimal().isEmpty()) {
            symbols.setDecimalSeparator(format.decimal().charAt(0));
        }
        if (!format.grouping().isEmpty()) {
            symbols.setGroupingSeparator(format.grouping().charAt(0));
        }
        symbols.setMonetaryGroupingSeparator(symbols.getGroupingSeparator());
        if (!format.currency().isEmpty()) {
            symbols.setCurrencySymbol(format.currency());
        }
        return symbols;
    }

    /** The names of months and days. Newer Javas abbreviate many of them differently from the one that Kettle runs on. */
    public static DateFormatSymbols dateSymbols(Locale locale) {
        String language = locale.getLanguage();
        boolean english = language.isEmpty() || language.equals("en");
        DateFormatSymbols symbols = DateFormatSymbols.getInstance(english ? Locale.US : locale);
        if (Set.of("de", "es", "nl", "pt", "tr").contains(language)) {
            symbols.setAmPmStrings(new String[] {"AM", "PM"});
        }
        switch (language) {
            case "de" -> abbreviate(symbols, "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez", "So Mo Di Mi Do Fr Sa");
            case "es" ->
                abbreviate(symbols, "ene feb mar abr may jun jul ago sep oct nov dic", "dom lun mar mié jue vie sáb");
            case "nl" -> abbreviate(symbols, "jan feb mrt apr mei jun jul aug sep okt nov dec", "zo ma di wo do vr za");
            case "da" -> symbols.setShortWeekdays(" sø ma ti on to fr lø".split(" ", -1));
            case "sv" -> abbreviate(symbols, "jan feb mar apr maj jun jul aug sep okt nov dec", "sö må ti on to fr lö");
            case "pl" -> symbols.setShortWeekdays(" N Pn Wt Śr Cz Pt So".split(" ", -1));
            case "ru" -> abbreviate(symbols, "янв фев мар апр мая июн июл авг сен окт ноя дек", "Вс Пн Вт Ср Чт Пт Сб");
            case "ja" -> symbols.setShortMonths("1 2 3 4 5 6 7 8 9 10 11 12 ".split(" ", -1));
            case "zh" -> {
                symbols.setShortMonths(symbols.getMonths());
                symbols.setShortWeekdays(symbols.getWeekdays());
            }
            case "pt" -> {
                abbreviate(symbols, "jan fev mar abr mai jun jul ago set out nov dez", "Dom Seg Ter Qua Qui Sex Sáb");
                symbols.setMonths(capitalized(symbols.getMonths()));
                symbols.setWeekdays(capitalized(symbols.getWeekdays()));
            }
            default -> {}
        }
        return symbols;
    }

    private static void abbreviate(DateFormatSymbols symbols, String months, String days) {
        symbols.setShortMonths((months + " ").split(" ", -1));
        symbols.setShortWeekdays((" " + days).split(" ", -1));
    }

    private static String[] capitalized(String[] names) {
        for (int i = 0; i < names.length; i++) {
            if (!names[i].isEmpty()) {
                names[i] = Character.toUpperCase(names[i].charAt(0)) + names[i].substring(1);
            }
        }
        return names;
    }
}
