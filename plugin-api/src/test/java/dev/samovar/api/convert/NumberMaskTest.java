package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the fast paths for numbers equal to {@link DecimalFormat}. */
class NumberMaskTest {
    private static final List<String> MASKS = List.of(
            "#",
            "0",
            "#.#",
            "0.00",
            "#;-#",
            "####0;-####0",
            "0.0",
            "0.#####",
            "#.##",
            "#,##0.###",
            " #",
            "000000",
            "#.00",
            ".00000000",
            "####0.0#########;-####0.0#########",
            "######0.0###################",
            "#,###,###.##",
            "#,##0.00;(#,##0.00)",
            "$#.00",
            "#.00 €",
            " 000000.00;-000000.00",
            "#,#0",
            "0.0000",
            "0,000",
            "#.0#",
            "#;#",
            "#.###############################################");
    private static final int ROUNDS = Integer.getInteger("rounds", 2000);

    private final Random random = new Random(1);

    private static DecimalFormat reference(String mask, char decimal, char grouping) {
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.US);
        symbols.setDecimalSeparator(decimal);
        symbols.setGroupingSeparator(grouping);
        return new DecimalFormat(mask, symbols);
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(64);
    }

    private double anyDouble() {
        return switch (random.nextInt(5)) {
            case 0 -> anyLong() / Math.pow(10, random.nextInt(12));
            case 1 -> (anyLong() / 1000 * 10 + 5) / Math.pow(10, 1 + random.nextInt(11));
            case 2 -> random.nextInt(100_000) / 100.0 * random.nextInt(100) / 100.0;
            case 3 -> Math.scalb(random.nextInt(64) - 32.0, random.nextInt(90) - 45);
            default -> random.nextGaussian() * Math.pow(10, random.nextInt(30) - 12);
        };
    }

    @Test
    void writesWhatDecimalFormatWrites() {
        int written = 0;
        for (String mask : MASKS) {
            PlainNumberMask plain = PlainNumberMask.compile(mask, ',', '.');
            DecimalFormat expected = reference(mask, ',', '.');
            for (int i = 0; i < 3 * ROUNDS; i++) {
                Utf8Buffer out = new Utf8Buffer(0);
                Number value = i % 3 == 0
                        ? (Number) anyLong()
                        : i % 3 == 1 ? (Number) anyDouble() : BigDecimal.valueOf(anyLong(), random.nextInt(22) - 2);
                boolean accepted = value instanceof Long whole
                        ? plain.write(whole, out)
                        : value instanceof Double real ? plain.write(real, out) : plain.write((BigDecimal) value, out);
                if (!out.toString().equals(accepted ? expected.format(value) : "")) {
                    assertThat(out).as("%s as %s", value, mask).hasToString(expected.format(value));
                }
                written += accepted ? 1 : 0;
            }
        }
        assertThat(written).isGreaterThan(2 * ROUNDS * MASKS.size());
    }

    @Test
    void readsWhatDecimalFormatReads() {
        int read = 0;
        for (String mask : List.of("#", "0.00", "#,##0.###", "#;-#", "#,#0")) {
            PlainNumberMask plain = PlainNumberMask.compile(mask, '.', ',');
            DecimalFormat expected = reference(mask, '.', ',');
            DecimalFormat exact = reference(mask, '.', ',');
            exact.setParseBigDecimal(true);
            for (int i = 0; i < 3 * ROUNDS; i++) {
                String text = numberLikeText();
                byte[] padded = ("9" + text + "9").getBytes(UTF_8);
                if (plain.scan(padded, 1, padded.length - 1)) {
                    read++;
                    ParsePosition end = new ParsePosition(0);
                    Number number = expected.parse(text, end);
                    assertThat(end.getIndex()).as(text).isEqualTo(text.length());
                    assertThat(plain.scannedDecimal()).as(text).isEqualTo(exact.parse(text, new ParsePosition(0)));
                    assertThat(!plain.scannedIsLong() || plain.scannedLong() == number.longValue())
                            .as(text)
                            .isTrue();
                    assertThat(!plain.scannedIsDouble()
                                    || Double.compare(plain.scannedDouble(), number.doubleValue()) == 0)
                            .as(text)
                            .isTrue();
                }
            }
        }
        assertThat(read).isGreaterThan(3 * ROUNDS);
    }

    private String numberLikeText() {
        StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "-" : "");
        for (int length = random.nextInt(22); length > 0; length--) {
            text.append(
                    random.nextInt(8) == 0
                            ? "...,,,E- ".charAt(random.nextInt(9))
                            : "00012345678990".charAt(random.nextInt(14)));
        }
        return text.toString();
    }

    @Test
    void declinesMasksThatDoMore() {
        for (String mask : List.of("0.00%", "0.0E0", "'#'0", "¤0", "0.", "#0#", "0.#0", "", ".##", "0;")) {
            assertThat(PlainNumberMask.compile(mask, '.', ',')).as(mask).isNull();
        }
    }
}
