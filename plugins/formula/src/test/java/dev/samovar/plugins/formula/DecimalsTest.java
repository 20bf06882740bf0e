package dev.samovar.plugins.formula;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    private final Random random = new Random(11);

    private double number() {
        return random.nextInt(5) == 0
                ? random.nextGaussian() * 1000
                : (double) random.nextInt(-2_000_000, 2_000_000) / Math.pow(10, random.nextInt(-2, 9));
    }

    @Test
    void readsADoubleAsItsTextDoes() {
        for (int i = 0; i < 20_000; i++) {
            double number = number();
            assertThat(Decimals.of(number)).isEqualTo(new BigDecimal(Double.toString(number)));
        }
    }

    @Test
    void dividesAsAtFullScale() {
        for (int i = 0; i < 5000; i++) {
            BigDecimal dividend = Decimals.of(number());
            BigDecimal divisor = BigDecimal.valueOf(random.nextInt(1, 50), random.nextInt(3));
            assertThat(Decimals.divide(dividend, divisor))
                    .isEqualByComparingTo(dividend.divide(divisor, Decimals.SCALE, RoundingMode.HALF_UP));
        }
    }
}
