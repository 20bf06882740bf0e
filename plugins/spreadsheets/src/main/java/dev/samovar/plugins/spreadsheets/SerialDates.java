package dev.samovar.plugins.spreadsheets;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** Excel's dates, which are days since 1900, a year that it takes for a leap year, or since 1904. */
final class SerialDates {
    static final double MAX = 2_958_466;

    private static final LocalDateTime EPOCH = LocalDate.of(1899, 12, 30).atStartOfDay();
    private static final long DAY = 86_400_000;

    private SerialDates() {}

    static boolean isDate(double serial) {
        return serial >= 0 && serial < MAX;
    }

    static LocalDateTime toTime(double serial, boolean from1904) {
        long shift = from1904 ? 1462 : serial < 61 ? 1 : 0;
        return EPOCH.plus(Math.round(serial * DAY) + shift * DAY, ChronoUnit.MILLIS);
    }

    /** Negative for a time before Excel's first day. */
    static double toSerial(LocalDateTime time, boolean from1904) {
        double days = ChronoUnit.MILLIS.between(EPOCH, time) / (double) DAY;
        return days - (from1904 ? 1462 : days < 61 ? 1 : 0);
    }
}
