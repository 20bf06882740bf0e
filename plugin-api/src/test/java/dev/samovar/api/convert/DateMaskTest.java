package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** Holds the fast paths for dates equal to {@link SimpleDateFormat}. */
class DateMaskTest {
    private static final List<String> MASKS = List.of(
            "yyyy-MM-dd",
            "yyyyMMdd",
            "yyyy/MM/dd HH:mm:ss.SSS",
            "yyyyMMddHHmmss",
            "d.M.yyyy H:m:s.S",
            "yyyy-MM-dd'T'HH:mm:ss'Z'",
            "HH:mm",
            "yy-MM-dd",
            "MM",
            "y yyy",
            "yyyy-MM-dd HH:mm:ss.000000",
            "dMyyyy",
            "ss.SSSS");
    private static final List<String> ZONES = List.of(
            "UTC",
            "Europe/Berlin",
            "America/Sao_Paulo",
            "Australia/Lord_Howe",
            "Pacific/Apia",
            "Asia/Kolkata",
            "GMT+05:00");
    private static final int ROUNDS = Integer.getInteger("rounds", 400);
    private static final long YEAR = 31_556_952_000L;

    private final Random random = new Random(2);

    private long anyInstant() {
        return random.nextInt(4) == 0
                ? random.nextLong(-600 * YEAR, 8200 * YEAR)
                : random.nextLong(38 * YEAR, 44 * YEAR);
    }

    @Test
    void writesAndReadsWhatSimpleDateFormatDoes() {
        int read = 0;
        for (String zone : ZONES) {
            for (String mask : MASKS) {
                SimpleDateFormat expected = new SimpleDateFormat(mask, Locale.US);
                expected.setTimeZone(TimeZone.getTimeZone(zone));
                expected.setLenient(false);
                PlainDateMask plain = PlainDateMask.compile(mask, new CivilTime(TimeZone.getTimeZone(zone)));
                for (int i = 0; i < ROUNDS; i++) {
                    long instant = anyInstant();
                    String text = expected.format(instant);
                    Utf8Buffer out = new Utf8Buffer(0);
                    assertThat(plain.write(instant, out) ? out.toString() : text)
                            .isEqualTo(text);

                    String typed = mistype(text);
                    long scanned = plain.scan(typed.getBytes(UTF_8), 0, typed.length());
                    if (scanned != CivilTime.IRREGULAR) {
                        read++;
                        assertThat(expected.parse(typed, new ParsePosition(0)))
                                .as("%s as %s in %s", typed, mask, zone)
                                .hasTime(scanned);
                    }
                }
            }
        }
        assertThat(read).isGreaterThan(ROUNDS * ZONES.size() * MASKS.size() / 3);
    }

    private String mistype(String text) {
        int at = random.nextInt(text.length());
        return switch (random.nextInt(5)) {
            case 0 -> text.substring(0, at) + text.substring(at + 1);
            case 1 -> text.substring(0, at) + random.nextInt(10) + text.substring(at);
            case 2 -> text.substring(0, at) + random.nextInt(10) + text.substring(at + 1);
            default -> text;
        };
    }

    @Test
    void countsDaysAsLocalDateDoes() {
        for (int day = -140_000; day < 3_000_000; day += 97) {
            LocalDate expected = LocalDate.ofEpochDay(day);
            int date = CivilTime.date(day);
            assertThat(LocalDate.of(CivilTime.year(date), CivilTime.month(date), CivilTime.day(date)))
                    .isEqualTo(expected);
            assertThat(CivilTime.epochDay(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()))
                    .isEqualTo(day);
            assertThat(CivilTime.lengthOfMonth(expected.getYear(), expected.getMonthValue()))
                    .isEqualTo(expected.lengthOfMonth());
        }
    }
}
