package dev.samovar.plugins.fields.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class WallCalendarTest {
    private static final long YEAR = 31_556_952_000L;

    @Test
    void agreesWithCalendar() {
        Random random = new Random(1);
        for (String zone : List.of("UTC", "Europe/Berlin", "America/Sao_Paulo", "Pacific/Apia")) {
            WallCalendar fast = new WallCalendar(TimeZone.getTimeZone(zone));
            Calendar plain = new GregorianCalendar(TimeZone.getTimeZone(zone));
            for (int i = 0; i < 4000; i++) {
                long instant =
                        i % 4 == 0 ? random.nextLong(-500 * YEAR, 500 * YEAR) : random.nextLong(40 * YEAR, 43 * YEAR);
                int amount = random.nextInt(-400, 400);
                plain.setTimeInMillis(instant);
                for (int part : List.of(
                        Calendar.YEAR,
                        Calendar.MONTH,
                        Calendar.DAY_OF_MONTH,
                        Calendar.DAY_OF_YEAR,
                        Calendar.DAY_OF_WEEK,
                        Calendar.HOUR_OF_DAY,
                        Calendar.MINUTE,
                        Calendar.SECOND)) {
                    assertThat(fast.get(instant, part)).isEqualTo(plain.get(part));
                }
                plain.add(Calendar.DAY_OF_YEAR, amount);
                assertThat(fast.plusDays(instant, amount)).isEqualTo(plain.getTimeInMillis());
                plain.setTimeInMillis(instant);
                plain.add(Calendar.MONTH, amount);
                assertThat(fast.plusMonths(instant, amount)).isEqualTo(plain.getTimeInMillis());
                plain.setTimeInMillis(instant);
                List.of(Calendar.HOUR_OF_DAY, Calendar.MINUTE, Calendar.SECOND, Calendar.MILLISECOND)
                        .forEach(part -> plain.set(part, 0));
                assertThat(fast.startOfDay(instant)).isEqualTo(plain.getTimeInMillis());
            }
        }
    }
}
