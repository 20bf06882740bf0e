package dev.samovar.plugins.fields.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoundingTest {

    @Test
    void roundsADoubleAsItsDecimalText() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            double value = (random.nextLong() >> random.nextInt(10, 64)) / Math.pow(10, random.nextInt(8));
            int places = random.nextInt(-1, 8);
            int mode = random.nextInt(-1, 7);
            Double expected =
                    Rounding.round(BigDecimal.valueOf(value), places, mode).doubleValue();
            assertThat(Double.valueOf(Rounding.round(value, places, mode))).isEqualTo(expected);
        }
    }
}
