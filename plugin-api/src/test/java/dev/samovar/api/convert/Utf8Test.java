package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Trim;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
    private static final int[] CHARACTERS =
            "ab \t\u2003\u3000\u00a0é€\uE000\uFFFD😀".codePoints().toArray();

    private final Random random = new Random(3);

    private String anyText() {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(5), 0, CHARACTERS.length).forEach(i -> text.appendCodePoint(CHARACTERS[i]));
        return text.toString();
    }

    @Test
    void trimsComparesAndSearchesAsStringDoes() {
        for (int i = 0; i < 20_000; i++) {
            String text = anyText();
            String other = anyText();
            byte[] bytes = text.getBytes(UTF_8);
            byte[] otherBytes = other.getBytes(UTF_8);
            Trim trim = List.of(Trim.values()).get(i % 4);
            int start = Utf8.trimStart(trim, bytes, 0, bytes.length);

            assertThat(new String(bytes, start, Utf8.trimEnd(trim, bytes, start, bytes.length) - start, UTF_8))
                    .isEqualTo(trim.apply(text));
            assertThat(Integer.signum(Utf8.compare(bytes, 0, bytes.length, otherBytes, 0, otherBytes.length)))
                    .isEqualTo(Integer.signum(text.compareTo(other)));
            assertThat(Utf8.indexOf(bytes, 0, bytes.length, otherBytes) >= 0).isEqualTo(text.contains(other));
        }
    }
}
